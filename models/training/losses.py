"""Losses beyond cross-entropy."""

import torch
from torch import Tensor


def opposite_class_loss(logits: Tensor, target: Tensor, weights: Tensor) -> Tensor:
    """Jayasinghe et al.'s loss: -sum_c w_c log(1 - p_c), averaged over the batch.

    `weights[t, c]` is the cost of believing class c when t is true. log(1 - p_c) is the
    log-sum-exp of the other classes' log-probabilities, which stays finite as p_c nears 1.
    """
    log_p = logits.float().log_softmax(-1)
    itself = torch.eye(log_p.shape[-1], dtype=torch.bool, device=log_p.device)
    log_not = log_p.unsqueeze(1).masked_fill(itself, -torch.inf).logsumexp(-1)
    return -(weights[target] * log_not).sum(-1).mean()
