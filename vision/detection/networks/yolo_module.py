"""An Ultralytics checkpoint as a plain torch module. Importing this imports torch."""

from pathlib import Path

import torch
from ultralytics import YOLO
from ultralytics.nn.modules import OBB, Detect, WorldDetect

from tracepoints.errors import InputError
from vision.detection.detections import road_user_classes


class YoloModule(torch.nn.Module):
    """(n, h, w, 3) BGR bytes in; out, a map of box logits and a map of class logits for each stride.

    Classes that are not road users are cut out of the head, and boxes are left undecoded: `decode` does
    that for the few cells that hold something.
    """

    def __init__(self, weights: Path) -> None:
        super().__init__()
        try:
            model = YOLO(weights).model.float().eval().fuse(verbose=False)
        except Exception as error:  # a damaged checkpoint fails in many ways
            raise InputError(
                f"{weights} is not an Ultralytics checkpoint ({type(error).__name__})"
            ) from error
        head = model.model[-1]
        if not isinstance(head, Detect) or isinstance(head, WorldDetect):
            raise InputError(f"{weights} is not a YOLO detection model")
        if isinstance(head, OBB):
            raise InputError(
                f"{weights} gives oriented boxes, which Lanewise cannot use; choose a detection model"
            )
        self.stride = int(head.stride.max())
        """A picture's sides must be multiples of this."""
        classes = road_user_classes(model.names, str(weights))
        self.classes = list(classes.values())
        self.layers, self.head_inputs = model.model[:-1], head.f
        branches = head.one2one if head.cv2 is None else head.one2many
        self.box_head, self.class_head = branches["box_head"], branches["cls_head"]
        for branch in self.class_head:
            last = branch[-1]
            last.weight = torch.nn.Parameter(last.weight[list(classes)])
            last.bias = torch.nn.Parameter(last.bias[list(classes)])
        first = self.layers[0].conv
        first.weight = torch.nn.Parameter(first.weight.flip(1))  # trained on RGB
        self.requires_grad_(False).eval()

    def forward(self, pictures: torch.Tensor) -> list[torch.Tensor]:
        x = pictures.permute(0, 3, 1, 2).to(self.class_head[0][-1].weight.dtype) / 255
        outputs: list[torch.Tensor] = []
        for layer in self.layers:
            inputs = layer.f
            if inputs != -1:
                x = outputs[inputs] if isinstance(inputs, int) else [outputs[i] for i in inputs]
            x = layer(x)
            outputs.append(x)
        return [
            branch(outputs[source])
            for source, *branches in zip(self.head_inputs, self.box_head, self.class_head, strict=True)
            for branch in branches
        ]
