"""The demo's forum. Its people and threads are made up; only the error messages are real."""

from threadsift.demo.threads.history import made_up_forum

__all__ = ["SAMPLE_ERROR", "made_up_forum"]

SAMPLE_ERROR = """\
Loss.cu:250: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [3,0,0] \
Assertion `t >= 0 && t < n_classes` failed.
Traceback (most recent call last):
  File "train.py", line 64, in <module>
    loss = criterion(model(images), labels)
RuntimeError: CUDA error: device-side assert triggered
"""
