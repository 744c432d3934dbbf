"""The words that several features share: for moves, reasons, titles and what was typed."""
