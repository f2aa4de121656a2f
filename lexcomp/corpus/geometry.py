"""Channels as coordinates of points, and the removal of head motion."""

import functools
import re
from collections.abc import Sequence

import numpy as np

from lexcomp.errors import LexcompError

FACE_SIZE = 50.0  # root-mean-square distance of the anchors from their centre, after alignment


def point_columns(channels: Sequence[str]) -> dict[str, list[int]]:
    """Group the channels that are named like `lip_x` or `x_48` into points.

    Parameters
    ----------
    channels : sequence of str

    Returns
    -------
    dict of str to list of int
        For each point's name, in lower case, its columns in the order x, y and perhaps z.
    """
    return dict(_point_columns(tuple(channels)))


@functools.lru_cache(16)
def _point_columns(channels: tuple[str, ...]) -> dict[str, list[int]]:
    points: dict[str, dict[str, int]] = {}
    for column, channel in enumerate(map(str.lower, channels)):
        axis_last = re.fullmatch(r"(?P<point>.+)[_. ](?P<axis>[xyz])", channel)
        axis_first = re.fullmatch(r"(?P<axis>[xyz])[_. ](?P<point>.+)", channel)
        if found := axis_last or axis_first:
            points.setdefault(found["point"], {})[found["axis"]] = column
    return {point: [axes[axis] for axis in sorted(axes)] for point, axes in points.items()}


def remove_head_motion(
    values: np.ndarray, channels: Sequence[str], anchors: Sequence[str], behind: str = ""
) -> np.ndarray:
    """Shift, turn and scale each frame so that its anchor points match the clip's mean shape.

    That shape is put in a fixed pose, whichever way the file's axes run: the first two anchors
    lie along x, and the third is on the side of positive y. No other clip is consulted.

    Parameters
    ----------
    values : ndarray of shape (frames, channels)
    channels : sequence of str
    anchors : sequence of str
        Three or more points that expressions leave still.
    behind : str, optional
        A point behind the first three anchors, which is put on the side of positive z. Without
        it, the file's three axes keep their handedness.

    Returns
    -------
    ndarray of shape (frames, channels)
        The points are NaN in a frame that lacks an anchor. Other channels are unchanged.
    """
    points = point_columns(channels)
    names = [anchor.lower() for anchor in anchors]
    sizes = set(map(len, points.values()))
    if len(set(names)) < 3 or set(names) - set(points) or sizes not in ({2}, {3}):
        raise LexcompError(
            f"The manifest's anchors ({', '.join(anchors)}) must be three or more points of the "
            "tracks, and every point needs the same axes, in columns such as nose_x and nose_y."
        )
    order, columns = list(points), np.array(list(points.values()))
    stable = [order.index(name) for name in names]
    shapes = values[:, columns].astype(float)  # (frames, points, axes)
    shapes -= shapes[:, stable].mean(axis=1, keepdims=True)
    seen = np.abs(shapes[:, stable]).sum(axis=(1, 2)) > 0  # false where an anchor is lost
    aligned = np.full_like(shapes, np.nan)
    if seen.any():
        still = shapes[seen][:, stable]
        mean = (still @ _similarity(still, still[0])).mean(axis=0)
        aligned[seen] = shapes[seen] @ (_similarity(still, mean) @ _fixed_pose(mean))
    if sizes == {3} and behind.lower() in points:
        depth = aligned[:, order.index(behind.lower()), 2] - aligned[:, stable[0], 2]
        aligned[:, :, 2] *= -1 if np.nansum(depth) < 0 else 1
    result = values.copy()
    result[:, columns] = aligned
    return result


def _similarity(shapes: np.ndarray, target: np.ndarray) -> np.ndarray:
    """For each centred shape, the scaled rotation that brings it nearest to `target`."""
    cross, sizes = shapes.mT @ target, np.square(shapes).sum(axis=(1, 2))[:, None, None]
    if target.shape[1] == 2:  # in a plane the SVD below comes to this, which is far quicker
        return (cross + cross[:, ::-1, ::-1] * [[1, -1], [-1, 1]]) / sizes
    u, s, vt = np.linalg.svd(cross)
    sign = np.sign(np.linalg.det(u @ vt))  # a head turns; it is never mirrored
    u[:, :, -1] *= sign[:, None]
    s[:, -1] *= sign
    return (u @ vt) * s.sum(axis=1)[:, None, None] / sizes


def _fixed_pose(shape: np.ndarray) -> np.ndarray:
    """The matrix that sets a shape upright at `FACE_SIZE`. A flat one may need mirroring."""
    across, down = shape[1] - shape[0], shape[2] - shape[0]
    axes, _ = np.linalg.qr(np.column_stack([across, down]), mode="complete")
    axes[:, 0] *= np.sign(axes[:, 0] @ across) or 1
    axes[:, 1] *= np.sign(axes[:, 1] @ down) or 1
    if len(axes) == 3:
        axes[:, 2] *= np.linalg.det(axes)
    return axes * FACE_SIZE / np.sqrt((shape**2).sum(axis=1).mean())
