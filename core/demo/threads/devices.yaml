# Made-up threads about tensors on the wrong device, and devices that are not there.

- title: Expected object of backend CUDA but got backend CPU
  at: 2019-01-19 11:17
  views: 21050
  plot: [device_mismatch, accepted, fix_device_placement]
  posts:
  - by: keras_refugee_9
    likes: 2
    text: |
      Day two with pytorch.

      ```python
      model.to(device)
      for x, y in loader:
          x.to(device)
          y.to(device)
          out = model(x)
      ```
      ```
      RuntimeError: Expected object of backend CUDA but got backend CPU for argument #4 'mat1'
      ```
      I moved everything, as you can see
  - by: warp_wren
    after: 8m
    likes: 27
    solution: true
    text: "Modules move in place, tensors don't. Assign the result: `x = x.to(device)`, and likewise for `y`."

- title: Input and hidden tensors are not at the same device
  at: 2019-11-26 04:58
  category: nlp
  views: 8200
  plot: [device_mismatch, author_confirmed, fix_device_placement]
  posts:
  - by: sonnet_snail
    text: |
      RuntimeError: Input and hidden tensors are not at the same device, found input tensor at cuda:0 and hidden tensor at cpu

      my init_hidden is `return torch.zeros(2, bs, 256), torch.zeros(2, bs, 256)`. I called model.cuda() so should it not be moved also? version 1.3.1
  - by: stride_stoat
    after: 1h
    likes: 6
    text: "`model.cuda()` moves parameters and buffers, not tensors that a method makes later. Create them with `device=x.device`."
  - by: sonnet_snail
    after: 22m
    text: "Perfect, it is writing terrible poems now."

- title: can't convert CUDA tensor to numpy
  at: 2020-04-14 15:03
  views: 16700
  plot: [device_mismatch, accepted, fix_device_placement]
  posts:
  - by: f1_finch
    text: |
      ```
      ---> 12 print(confusion_matrix(labels, preds))
      TypeError: can't convert CUDA tensor to numpy. Use Tensor.cpu() to copy the tensor to host memory first.
      ```
      Where do I put Tensor.cpu()? I wrote it on the line above and it says Tensor is not defined.
  - by: pebble_relu
    after: 16m
    likes: 9
    solution: true
    text: "It means your own tensors: `confusion_matrix(labels.cpu(), preds.cpu())`."
  - by: f1_finch
    after: 5m
    text: ":man_facepalming: thanks"

- title: Layers in a python list stay on the CPU
  at: 2020-07-07 08:26
  category: vision
  views: 7480
  plot: [device_mismatch, accepted, fix_device_placement]
  posts:
  - by: ~
    text: |
      I made the depth configurable with `self.blocks = [Block(64) for _ in range(depth)]` and now:

      ```
      RuntimeError: Input type (torch.cuda.FloatTensor) and weight type (torch.FloatTensor) should be the same
      ```
      On CPU it runs, though accuracy is strangely bad.
  - by: warp_wren
    after: 12m
    likes: 15
    solution: true
    text: "Wrap the list in `nn.ModuleList`. A plain list isn't registered, so `.to(device)` misses those layers. So does the optimizer, which explains the accuracy."

- title: DataParallel, found cuda:0 and cuda:1
  at: 2021-04-22 12:39
  category: distributed
  views: 5115
  plot: [device_mismatch, author_confirmed, fix_device_placement]
  posts:
  - by: sinusoid_seal
    text: |
      One GPU OK, two not OK.

      ```
      RuntimeError: Caught RuntimeError in replica 1 on device 1.
      Original Traceback (most recent call last):
        File "/data/ss/model.py", line 31, in forward
          x = x + self.pos[:, :x.size(1)]
      RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:1 and cuda:0!
      ```
      In init I have `self.pos = make_table(512).cuda()`. 2x V100, torch 1.8.1.
  - by: ring_reducer
    after: 3h
    likes: 4
    text: "Use `self.register_buffer('pos', make_table(512))` and drop the `.cuda()`. Buffers get copied to each replica."
  - by: sinusoid_seal
    after: 18h
    text: "two OK now. Thanks!"

- title: Optimizer state on wrong device after loading checkpoint
  at: 2021-12-09 17:47
  views: 3980
  plot: [device_mismatch, self_solved, fix_device_placement]
  posts:
  - by: resume_rook
    text: |
      ```
        File "/opt/conda/lib/python3.8/site-packages/torch/optim/_functional.py", line 84, in adam
          exp_avg.mul_(beta1).add_(grad, alpha=1 - beta1)
      RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!
      ```
      Only when resuming. Optimizers have no `.to()`, so what is one supposed to do?
  - by: resume_rook
    after: 1d
    likes: 8
    text: "Figured it out, it's the order. I now move the model to the GPU *before* `optimizer.load_state_dict`, and the state follows the parameters."

- title: class weights error
  at: 2022-03-31 06:12
  views: 2240
  plot: [device_mismatch, suggested]
  posts:
  - by: skewed_swift
    text: "RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu! (when checking argument for argument weight in method wrapper_nll_loss_forward)\n\nstarted when i added weights for imbalance"
  - by: warp_wren
    after: 9m
    likes: 2
    text: "Move the weights as well: `nn.CrossEntropyLoss(weight=weights.to(device))`."

- title: indices should be either on cpu or on the same device as the indexed tensor
  at: 2022-11-16 14:29
  category: vision
  views: 19400
  plot: [device_mismatch, others_confirmed, fix_device_placement]
  posts:
  - by: boxy_bittern
    likes: 6
    text: |
      A detector repo that trained fine last month fails on a new install (torch 1.13.0+cu117):

      ```
        File "utils/loss.py", line 212, in build_targets
          layer_of = layer_of[keep]
      RuntimeError: indices should be either on cpu or on the same device as the indexed tensor (cpu)
      ```
  - by: stride_stoat
    after: 4h
    likes: 13
    text: "1.13 became stricter about indexing a CPU tensor with a CUDA mask. Change the line to `layer_of = layer_of.to(keep.device)[keep]`."
  - by: helmet_heron
    after: 5d
    likes: 2
    text: "This worked for me, thank you."
  - by: ~
    after: 12d
    text: "works, there is a second one 30 lines below that needs the same"

- title: device_map="auto" and my own classification head
  at: 2023-08-08 09:54
  category: nlp
  tags: [transformers]
  views: 2710
  plot: [device_mismatch, unresolved]
  posts:
  - by: probe_plover
    text: |
      The base model is spread over 4 A10s, and I put a linear layer on top.

      ```
      RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:3 and cuda:0! (when checking argument for argument mat1 in method wrapper_CUDA_addmm)
      ```
  - by: softmax_sage
    after: 7h
    text: "Put the head on `cuda:3`, where the last block is."
  - by: probe_plover
    after: 1h
    text: "Didn't help, the trainer seems to move it back and I get the same error."

- title: Plotting my losses gives a TypeError about cuda:0
  at: 2023-12-17 23:08
  views: 1490
  plot: [device_mismatch, author_confirmed, fix_device_placement]
  posts:
  - by: curve_curlew
    text: "`plt.plot(val_accs)` → TypeError: can't convert cuda:0 device type tensor to numpy. Use Tensor.cpu() to copy the tensor to host memory first. But val_accs is a list and lists have no .cpu(). Training took 6 hours please tell me I don't have to rerun"
  - by: pebble_relu
    after: 24m
    likes: 1
    text: "You don't. It's a list of GPU tensors: `plt.plot([a.cpu() for a in val_accs])`"
  - by: curve_curlew
    after: 3m
    text: "there's my curve. lifesaver"

- title: Traced model has cuda:0 baked in
  at: 2024-05-02 10:37
  category: deployment
  views: 640
  plot: [device_mismatch, unanswered]
  posts:
  - by: edge_earwig
    text: "We trace on one GPU and serve on four. On all but the first, the TorchScript interpreter fails with `Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cuda:2!` at a `torch.arange`. Scripting is not possible due to a dependency. libtorch 2.2.2, T4s. Any ideas short of tracing four times?"

- title: Replay buffer sample is on cpu
  at: 2024-10-13 18:55
  category: reinforcement-learning
  views: 455
  plot: [device_mismatch, accepted, fix_device_placement]
  posts:
  - by: lunar_limpet
    text: |
      ```
          target = rewards + gamma * next_q * (1 - dones)
      RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!
      ```
      I checked rewards and next_q, both cuda. gamma is a float. RTX 4060 laptop, pytorch 2.4.1
  - by: tidy_quokka
    after: 35m
    likes: 1
    solution: true
    text: "That leaves one suspect. `dones = dones.to(device)`"

- title: Causal mask on the wrong device in my GPT from scratch
  at: 2025-07-20 16:02
  category: nlp
  views: 820
  plot: [device_mismatch, accepted, fix_device_placement]
  posts:
  - by: tiny_shakes
    text: |
      Following a video course, and it all worked until I rented a GPU.

      ```
          att = att.masked_fill(self.mask[:T, :T] == 0, float("-inf"))
      RuntimeError: expected self and mask to be on the same device, but got mask on cpu and self on cuda:0
      ```
      torch 2.7.1, RTX 4090
  - by: softmax_sage
    after: 1h
    likes: 2
    solution: true
    text: "Make the mask a buffer with `register_buffer`, so it moves with the model."

- title: mat1 is on cpu, but only in the gradio demo
  at: 2026-10-27 09:19
  category: deployment
  views: 133
  plot: [device_mismatch, suggested]
  posts:
  - by: demo_day_dodo
    text: "`RuntimeError: Expected all tensors to be on the same device, but got mat1 is on cpu, different from other tensors on cuda:0 (when checking argument in method wrapper_CUDA_addmm)`. The eval script with the same weights has no problem."
  - by: warp_wren
    after: 41m
    text: "Your eval loop probably moves each batch and the demo's callback doesn't. Add `.to(device)` after the preprocessing there."

- title: invalid device ordinal with CUDA_VISIBLE_DEVICES=2
  at: 2020-10-06 13:14
  views: 11300
  plot: [invalid_device, accepted, fix_device_placement]
  posts:
  - by: queue_quail
    text: |
      I was assigned GPU 2 on our server so I run `CUDA_VISIBLE_DEVICES=2 python main.py --device cuda:2`

      ```
      RuntimeError: CUDA error: invalid device ordinal
      ```
      nvidia-smi clearly shows 0 to 3.
  - by: warp_wren
    after: 15m
    likes: 17
    solution: true
    text: "Visible devices are renumbered from zero. With that variable set, your card is `cuda:0`."

- title: torchrun on SLURM, ranks 4 to 7 crash at set_device
  at: 2024-02-15 02:43
  category: distributed
  tags: [ddp, slurm]
  views: 2050
  plot: [invalid_device, author_confirmed, fix_process_setup]
  posts:
  - by: sbatch_sparrow
    text: |
      2 nodes with 4 A100 each. Second node only:

      ```
          torch.cuda.set_device(dist.get_rank())
      RuntimeError: CUDA error: invalid device ordinal
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      ```
  - by: ring_reducer
    after: 6h
    likes: 3
    text: "That's the global rank. Use the local rank, `int(os.environ['LOCAL_RANK'])`."
  - by: sbatch_sparrow
    after: 2d
    text: "Finally got through the queue, and yes that fixed it."
