"""Packs, each student's variants of them, hand-ins, and grading by replay."""
