"""Seats, clocks, races, pauses and stand-ins. A command and the time go in; effects come out."""
