"""What every layer needs: errors, language, argument checks, and the names in pickles."""
