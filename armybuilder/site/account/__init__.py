"""An account from its sign-up to its deletion. It stands above the apps, since both ends touch campaigns."""
