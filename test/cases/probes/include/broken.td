def fine;
def broken : Missing;
