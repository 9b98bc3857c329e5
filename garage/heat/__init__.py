GAME = "heat"
