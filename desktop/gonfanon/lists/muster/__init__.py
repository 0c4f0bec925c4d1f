"""Turns choices into units. What a source does not state is recognised; one assembler does the rest."""
