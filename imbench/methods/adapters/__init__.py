"""Other libraries' estimators, and users' own, under our contract."""
