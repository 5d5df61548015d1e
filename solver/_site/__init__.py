"""The static site. Its scripts call these modules in WebAssembly, with JSON text in and out."""
