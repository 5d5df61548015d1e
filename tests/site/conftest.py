import os

# Those in built/ need the site that PISTI_SITE names. `make test-site` builds it, and runs them.
collect_ignore = [] if "PISTI_SITE" in os.environ else ["built"]
