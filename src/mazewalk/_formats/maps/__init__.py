"""Maps from benchmarks, robots and GIS tools."""
