"""Learns new words and better confidences from example sentences or a labelled corpus."""
