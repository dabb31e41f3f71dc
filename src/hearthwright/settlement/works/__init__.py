"""What villages and districts share: their bounds, the worksite, hedges, plants and props."""
