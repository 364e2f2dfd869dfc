"""Detours on a road map: TTOD (Su et al., 2023), and the plain ratio that it is measured against."""
