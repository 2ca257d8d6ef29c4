"""Problems, receipts and rules in the reader's language. The rules give codes and values; the words are here."""
