"""`make site`. It runs in a checkout, after the native build, whose generated C it shares."""
