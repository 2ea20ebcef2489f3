"""Finding tables, TLS links that mend themselves, and saying why a table is not found."""
