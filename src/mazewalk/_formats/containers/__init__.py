"""JSON and spreadsheets, which hold grids of any symbols."""
