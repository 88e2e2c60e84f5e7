"""The buttons on the dealer's and the host's phones (the pad), as data. Each one makes a plain line."""
