"""The picture of the tree: to browse, or to replay its growth or its pruning."""

from views.viewer.component import Position, browse, go_to, replay_growth, replay_pruning

__all__ = ["Position", "browse", "go_to", "replay_growth", "replay_pruning"]
