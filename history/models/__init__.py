from history.models.careers import Career, CareerMark, Drive

__all__ = ["Career", "CareerMark", "Drive"]
