# Made-up threads about running out of GPU memory. The format is described in scripts.py.

- title: Out of memory as soon as validation starts
  at: 2019-02-11 09:42
  category: vision
  views: 18420
  plot: [out_of_memory, accepted, release_memory]
  posts:
  - by: soggy_tensor
    likes: 3
    text: |
      Training goes through the whole first epoch fine (resnet50, batch 48, GTX 1080 Ti) and then on the second or third validation batch:

      ```
      Traceback (most recent call last):
        File "birds.py", line 141, in <module>
          acc = validate(net, val_loader)
        File "birds.py", line 88, in validate
          out = net(images.cuda())
      RuntimeError: CUDA out of memory. Tried to allocate 147.00 MiB (GPU 0; 10.92 GiB total capacity; 10.11 GiB already allocated; 61.50 MiB free; 203.42 MiB cached)
      ```

      I do call `net.eval()`. Shouldn't validation need *less*? pytorch 1.0.1, cuda 9.0
  - by: warp_wren
    after: 26m
    likes: 21
    solution: true
    text: |
      `eval()` only switches dropout and batchnorm. Autograd still records every forward pass, and with no `backward()` to free them, those graphs live as long as you hold the outputs. Put the loop under `no_grad`:

      ```python
      with torch.no_grad():
          for images, labels in val_loader:
              out = net(images.cuda())
      ```
  - by: soggy_tensor
    after: 14m
    text: "3 GB during validation now. I really thought eval did that. Thanks!"
  - by: late_lemming
    after: 212d
    likes: 1
    text: "Saved my evening, same thing on a 2070."

- title: GPU memory grows every iteration until crash (LSTM)
  at: 2019-07-23 21:05
  category: nlp
  views: 7310
  plot: [out_of_memory, author_confirmed, release_memory]
  posts:
  - by: paprika_grad
    text: |
      hello, my language model use 2GB at begin, then nvidia-smi show more and more and near step 3000 it die with cuda out of memory. Batch is always same size. What I do wrong?

      ```python
      for x, y in batches:
          opt.zero_grad()
          loss = crit(model(x), y)
          loss.backward()
          opt.step()
          history.append(loss)
          ppl_sum += torch.exp(crit(model(x), y))
      ```
      Tesla K80, torch 1.1.0
  - by: stride_stoat
    after: 3h
    likes: 6
    text: "The last two lines keep tensors that still have their graph attached. Store plain numbers: `history.append(loss.item())`, and use `.item()` in the perplexity sum too."
  - by: paprika_grad
    after: 11h
    text: "Now is stable at 2.1GB for whole night. Thank you very much sir"

- title: "cuda runtime error (2) : out of memory with a tiny model"
  at: 2019-04-02 14:20
  views: 5120
  plot: [out_of_memory, self_solved, restart_or_free_gpu]
  posts:
  - by: mossy_epoch
    text: |
      Two linear layers. TWO. And I get

      RuntimeError: cuda runtime error (2) : out of memory at /pytorch/aten/src/THC/THCGeneral.cpp:51

      on `model.cuda()`. Lab machine with a Titan Xp, it ran on Friday.
  - by: mossy_epoch
    after: 50m
    likes: 4
    text: "Never mind. A Jupyter kernel I left open on Friday had TensorFlow imported and was sitting on all 12 GB. Killed it and everything runs."

- title: 3D U-Net does not fit even with batch size 1
  at: 2020-03-17 11:31
  category: vision
  tags: [segmentation]
  views: 6044
  plot: [out_of_memory, accepted, reduce_memory_use]
  posts:
  - by: voxel_vole
    text: |
      My CT volumes are 512x512x180, and the first encoder block has 32 channels.

      ```
      RuntimeError: CUDA out of memory. Tried to allocate 5.62 GiB (GPU 0; 15.90 GiB total capacity; 11.44 GiB already allocated; 3.74 GiB free; 11.46 GiB reserved in total by PyTorch)
      ```
      P100, PyTorch 1.4. The model is only 19M parameters so I do not understand where it goes.
  - by: kernel_kestrel
    after: 2h
    likes: 8
    solution: true
    text: |
      Activations. 512 × 512 × 180 × 32 channels × 4 bytes is the 5.62 GiB in your message, and that is a single layer's output.

      Train on smaller random patches, say 128³, and stitch overlapping windows together at test time.
  - by: voxel_vole
    after: 1d
    text: "Patches it is. Dice is already 0.81."

- title: Plenty of memory "free" but allocation of 20 MiB fails??
  at: 2020-09-05 02:14
  views: 2890
  plot: [out_of_memory, unresolved]
  posts:
  - by: turnip_net
    text: |
      RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB (GPU 0; 4.00 GiB total capacity; 1.02 GiB already allocated; 1.87 GiB free; 1.06 GiB reserved in total by PyTorch)

      1.87 is more than 20MiB last time i checked. Windows 10, GTX 1650, torch 1.6.0
  - by: warp_wren
    after: 7h
    text: "That is odd. Does it happen in a fresh process too, and could you post a script that shows it?"
  - by: drowsy_axon
    after: 41d
    text: "same here on a 1050 Ti laptop, did you ever find out?"

- title: OOM when resuming from checkpoint, but not when training from scratch
  at: 2020-11-28 16:48
  views: 9675
  plot: [out_of_memory, accepted, fix_device_placement]
  posts:
  - by: quince_loss
    likes: 2
    text: |
      Same config, same four V100s. From scratch it trains for days; with `--resume` rank 0 dies in the first backward.

      ```
      RuntimeError: CUDA out of memory. Tried to allocate 392.00 MiB (GPU 0; 15.78 GiB total capacity; 9.87 GiB already allocated; 188.75 MiB free; 10.31 GiB reserved in total by PyTorch)
      ```
      nvidia-smi lists four python processes on GPU 0, which looks suspicious. torch 1.7.0+cu110.
  - by: stride_stoat
    after: 45m
    likes: 14
    solution: true
    text: "The checkpoint was saved from `cuda:0`, so every rank restores it onto `cuda:0`. Load it with `torch.load(path, map_location='cpu')` and let `load_state_dict` copy it to the right card."

- title: BERT-large fine tuning on colab runs out of memory
  at: 2021-02-14 18:09
  category: nlp
  tags: [transformers, colab]
  views: 4401
  plot: [out_of_memory, suggested]
  posts:
  - by: wobbly_token
    text: |
      max_len 512, batch 32, Tesla T4. assignment is due tomorrow pls help

      ```
      RuntimeError: CUDA out of memory. Tried to allocate 512.00 MiB (GPU 0; 14.76 GiB total capacity; 13.32 GiB already allocated; 389.75 MiB free; 13.35 GiB reserved in total by PyTorch)
      ```
  - by: pebble_relu
    after: 38m
    likes: 2
    text: "Reduce the batch size to 4 and accumulate gradients over 8 steps. If your texts are short, max_len 128 helps even more."

- title: Extracting features for 200k images fills the GPU
  at: 2021-06-08 07:55
  category: vision
  views: 1980
  plot: [out_of_memory, author_confirmed, release_memory]
  posts:
  - by: fennel_fold
    text: |
      I only want embeddings, no training. It gets through about 900 images and then I get CUDA out of memory. Calling `torch.cuda.empty_cache()` in the loop changes nothing. RTX 2080 Ti.

      ```python
      feats = []
      for img in loader:
          feats.append(backbone(img.to(device)))
      ```
  - by: warp_wren
    after: 19m
    likes: 3
    text: |
      [quote="fennel_fold, post:1"]
      Calling `torch.cuda.empty_cache()` in the loop changes nothing.
      [/quote]

      It can't free what you still refer to. Each entry of `feats` holds its whole graph. Append `.detach().cpu()` instead, and run the loop in `torch.no_grad()`.
  - by: fennel_fold
    after: 2h
    text: "That did it, all 200k done in 25 minutes :slight_smile:"

- title: Random OOM in the middle of an epoch (speech model)
  at: 2021-10-19 13:37
  category: audio
  views: 1533
  plot: [out_of_memory, self_solved, fix_data_or_indices]
  posts:
  - by: hiss_and_hum
    text: |
      Memory hovers around 14 of 24 GB and then, at a different step each run, boom:

      ```
      RuntimeError: CUDA out of memory. Tried to allocate 11.27 GiB (GPU 0; 23.70 GiB total capacity; 12.90 GiB already allocated; 8.61 GiB free; 13.35 GiB reserved in total by PyTorch)
      ```
      RTX 3090, torch 1.9.1+cu111. Is this a leak?
  - by: kernel_kestrel
    after: 5h
    text: "A leak would creep up. What is the shape of the batch that fails?"
  - by: hiss_and_hum
    after: 2d
    likes: 2
    text: "Found it. One of the \"utterances\" in my manifest was an entire 41 minute podcast. I removed that bad sample and have had no crash in six epochs."

- title: What does max_split_size_mb mean and what should I set it to
  at: 2022-04-26 10:02
  tags: [memory]
  views: 31200
  plot: [out_of_memory, others_confirmed, change_configuration]
  posts:
  - by: crumpet_ml
    likes: 7
    text: |
      Detection model with variable image sizes, dies after a few hours:

      ```
      RuntimeError: CUDA out of memory. Tried to allocate 1.38 GiB (GPU 0; 23.69 GiB total capacity; 13.02 GiB already allocated; 912.44 MiB free; 21.07 GiB reserved in total by PyTorch) If reserved memory is >> allocated memory try setting max_split_size_mb to avoid fragmentation.  See documentation for Memory Management and PYTORCH_CUDA_ALLOC_CONF
      ```
      Setting it where? To what? PyTorch 1.11, CUDA 11.3
  - by: kernel_kestrel
    after: 9h
    likes: 18
    text: |
      It's an environment variable that stops the allocator from chopping up big blocks. You have 8 GiB reserved and unused, so it is worth a try:

      ```bash
      export PYTORCH_CUDA_ALLOC_CONF=max_split_size_mb:256
      ```
  - by: gusty_kernel
    after: 23d
    likes: 4
    text: "Not OP but I had the same error with Mask R-CNN and this fixed it. About 4% slower."

- title: stable diffusion cuda out of memory 4gb
  at: 2022-09-12 23:51
  category: vision
  tags: [diffusion, windows]
  views: 12750
  closed_after: 30d
  plot: [out_of_memory, author_confirmed, reduce_memory_use]
  posts:
  - by: neon_newt
    text: |
      im not a programmer i just want to make pictures

      RuntimeError: CUDA out of memory. Tried to allocate 1024.00 MiB (GPU 0; 4.00 GiB total capacity; 3.13 GiB already allocated; 0 bytes free; 3.21 GiB reserved in total by PyTorch)

      i have 32gb ram so why does it say 4
  - by: pebble_relu
    after: 1h
    likes: 5
    text: "The 4 GB is the memory on the graphics card, which is separate from your RAM. Load the model in half precision (`torch_dtype=torch.float16`), call `pipe.enable_attention_slicing()` and stay at 512x512 or below."
  - by: neon_newt
    after: 3h
    text: "IT WORKS. slow but i have a picture of a frog. ty"

- title: Memory doubles with create_graph=True in MAML inner loop
  at: 2022-12-03 15:26
  category: autograd
  views: 412
  plot: [out_of_memory, unanswered]
  posts:
  - by: meta_marmot
    text: |
      With five inner steps I fit on an A100 40GB, with ten I get `torch.cuda.OutOfMemoryError: CUDA out of memory. Tried to allocate 98.00 MiB`. I need the second order terms, so first order MAML is not an option. Is there a way to checkpoint through `torch.autograd.grad`? I'm on 1.13.0.
  - by: meta_marmot
    after: 8d
    text: "bump"

- title: Fine-tuning a 7B model on a 24 GB card, OOM at optimizer.step()
  at: 2023-05-21 08:17
  category: nlp
  tags: [transformers, memory]
  views: 15980
  plot: [out_of_memory, accepted, reduce_memory_use]
  posts:
  - by: llama_drama_42
    likes: 4
    text: |
      The weights are 13 GB in bf16 and I froze half of the layers, so I figured a 4090 is enough. Forward and backward pass, then:

      ```
        File "/home/me/venv/lib/python3.10/site-packages/torch/optim/adamw.py", line 114, in _init_group
          state["exp_avg"] = torch.zeros_like(
      torch.cuda.OutOfMemoryError: CUDA out of memory. Tried to allocate 86.00 MiB (GPU 0; 23.65 GiB total capacity; 22.71 GiB already allocated; 52.06 MiB free; 22.80 GiB reserved in total by PyTorch)
      ```
      torch 2.0.1+cu118
  - by: stride_stoat
    after: 1h
    text: "What is your batch size, and how many parameters are trainable?"
  - by: llama_drama_42
    after: 12m
    text: "1, and 3.3B"
  - by: stride_stoat
    after: 33m
    likes: 12
    solution: true
    text: "Each trainable parameter also needs a gradient and two Adam moments, so that's another 20 GB before any activations. Use LoRA so that only a few million are trained, and turn on gradient checkpointing."

- title: Hyperparameter search runs out of memory on the 4th trial
  at: 2023-09-14 19:44
  tags: [memory]
  views: 2260
  plot: [out_of_memory, unresolved]
  posts:
  - by: grid_gopher
    text: "Every trial builds the same size of model, but about 3 GB stays behind after each one, and the fourth ends in `CUDA out of memory`. RTX 3060 12GB, PyTorch 2.0.1, Ubuntu 22.04, in a notebook."
  - by: pebble_relu
    after: 4h
    text: "Try `del model, optimizer` followed by `gc.collect()` and `torch.cuda.empty_cache()` at the end of the objective."
  - by: grid_gopher
    after: 15h
    text: "Tried that, no change unfortunately. Still dies on trial 4."

- title: "[Solved] pairwise distances want to allocate 190 GiB"
  at: 2024-01-30 12:12
  views: 870
  plot: [out_of_memory, self_solved, avoid_operation]
  posts:
  - by: cosine_crab
    text: |
      `((a[:, None] - b[None]) ** 2).sum(-1)` with both 10000 x 512:

      ```
      torch.cuda.OutOfMemoryError: CUDA out of memory. Tried to allocate 190.73 GiB. GPU 0 has a total capacty of 47.54 GiB of which 46.90 GiB is free.
      ```
      The result should be 400 MB?

      EDIT: solved, broadcasting builds the full 10000x10000x512 difference first. I use `torch.cdist(a, b)` instead and it works.

- title: OOM with lots of "reserved but unallocated" memory, variable sequence length
  at: 2024-06-18 06:33
  category: nlp
  tags: [memory, transformers]
  views: 8120
  plot: [out_of_memory, accepted, change_configuration]
  posts:
  - by: ragged_robin_ai
    text: |
      ```
      torch.cuda.OutOfMemoryError: CUDA out of memory. Tried to allocate 4.64 GiB. GPU 0 has a total capacity of 79.15 GiB of which 3.12 GiB is free. Including non-PyTorch memory, this process has 76.01 GiB memory in use. Of the allocated memory 58.37 GiB is allocated by PyTorch, and 16.94 GiB is reserved by PyTorch but unallocated.
      ```
      Batches are bucketed by length, between 200 and 8000 tokens. A run with only the longest bucket is fine, which is the confusing part. A100 80GB, torch==2.3.1, CUDA 12.1.
  - by: warp_wren
    after: 52m
    likes: 9
    solution: true
    text: "That is fragmentation from the changing shapes. Set `PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True` before starting the job."
  - by: ragged_robin_ai
    after: 2d
    likes: 1
    text: "40 hours without a crash, marking it."

- title: FSDP runs out of memory only when saving
  at: 2024-11-07 17:20
  category: distributed
  tags: [fsdp]
  views: 1340
  plot: [out_of_memory, suggested]
  posts:
  - by: shard_shrew
    text: "34B model on 8x H100, PyTorch 2.5.1. Training sits at 61 GB per rank. At the first `model.state_dict()` all ranks raise `torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.29 GiB`."
  - by: ring_reducer
    after: 20h
    likes: 2
    text: "A full state dict gathers everything on every GPU. Use `FullStateDictConfig(offload_to_cpu=True, rank0_only=True)`, or better, save sharded checkpoints."
  - by: shard_shrew
    after: 3h
    text: "Thanks, will try when I get the nodes back."

- title: Inference server OOMs after a day or so
  at: 2025-04-09 04:47
  category: deployment
  views: 960
  plot: [out_of_memory, author_confirmed, release_memory]
  posts:
  - by: pager_puffin
    text: |
      FastAPI + a reranker on an L4. GPU memory climbs in little steps until requests start failing with

      `torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 48.00 MiB. GPU 0 has a total capacity of 21.96 GiB of which 19.06 MiB is free.`

      We have `torch.set_grad_enabled(False)` at the top of main.py and an LRU cache on the scores. torch 2.6.0, Python 3.12.
  - by: kernel_kestrel
    after: 6h
    likes: 5
    text: "Grad mode is per thread, and your handlers run in a thread pool. So the cached scores each keep a graph. Decorate the handler itself with `@torch.inference_mode()`."
  - by: pager_puffin
    after: 4d
    likes: 1
    text: "Flat line since Wednesday. That was it, and I get to sleep again."

- title: video model oom
  at: 2025-11-22 20:30
  category: vision
  tags: [diffusion]
  views: 388
  plot: [out_of_memory, unanswered]
  posts:
  - by: frame_ferret
    text: "sampling finishes 30/30 and then VAE decode says torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 6.33 GiB. 81 frames 720p on rtx 5070. my friend has the same card and it works for him"

- title: Logits blow up memory with a 256k vocabulary
  at: 2026-05-13 14:05
  category: nlp
  tags: [transformers, memory]
  views: 720
  plot: [out_of_memory, accepted, reduce_memory_use]
  posts:
  - by: softmax_sloth
    text: |
      A 2B model shouldn't trouble an H200, yet:

      ```
        File "/srv/run/train.py", line 203, in step
          loss = F.cross_entropy(logits.float().flatten(0, 1), labels.flatten())
      torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 62.50 GiB. GPU 0 has a total capacity of 139.81 GiB of which 21.40 GiB is free.
      ```
      8 sequences of 8192 tokens, torch 2.10.0+cu128.
  - by: softmax_sage
    after: 2h
    likes: 6
    solution: true
    text: "That's one fp32 copy of the logits. Compute the output projection and the loss in chunks of a few thousand tokens, each under activation checkpointing, so the full matrix never exists."

- title: Someone else's process eats my GPU, or is it me
  at: 2026-12-19 10:24
  views: 64
  plot: [out_of_memory, suggested]
  posts:
  - by: thesis_tapir
    text: |
      ```
      torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 64.00 MiB. GPU 0 has a total capacity of 44.39 GiB of which 12.31 MiB is free. Process 88213 has 42.70 GiB memory in use.
      ```
      Department server with an L40S. I did press Ctrl-Z on an earlier run, if that matters.
  - by: warp_wren
    after: 17m
    text: "It does: Ctrl-Z only suspends it. Check that 88213 is yours, then kill that process to get the memory back."
