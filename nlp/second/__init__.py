"""A language model as a second reader: what it is asked, and what is believed of its answer.

Nothing here touches the network.
"""
