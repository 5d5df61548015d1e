"""How work is run and stopped: threads, clusters, and the build for this processor."""
