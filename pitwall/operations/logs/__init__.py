"""The log's formats, and what they know of the request or the task in hand.

Django sets up logging before it loads apps, so nothing here imports a model.
"""
