"""matome"""
