"""Notes, questions and figures turned into messages. No view names a rulebook."""
