"""Packs, hand-ins and the sheet of grades. Nothing is ever unpacked to disk."""
