# Made-up threads that are not CUDA failures, however often they mention a GPU.

- title: Welcome! Everything on this forum is made up
  at: 2019-01-07 09:00
  category: Site Feedback
  views: 3020
  pinned: true
  plot: [none, unanswered]
  posts:
  - by: warp_wren
    likes: 12
    text: |
      The people, threads and numbers here were invented to show what threadsift does. The error messages are real ones, but please don't take the advice or the statistics as facts about any real forum.

- title: view vs reshape, which should I use
  at: 2019-04-27 17:26
  views: 28700
  plot: [none, accepted, unspecified]
  posts:
  - by: curious_capybara
    likes: 6
    text: "They seem to do the same thing. Why are there two?"
  - by: stride_stoat
    after: 39m
    likes: 31
    solution: true
    text: "`view` never copies, and refuses when the strides don't allow it. `reshape` gives a view when it can and a copy when it can't."

- title: Expected object of scalar type Long but got Float
  at: 2019-09-24 03:45
  views: 10900
  plot: [none, author_confirmed, fix_shape_or_dtype]
  posts:
  - by: iris_impala
    text: "RuntimeError: Expected object of scalar type Long but got scalar type Float for argument #2 'target'\n\nboth are on cuda. labels come from pandas"
  - by: warp_wren
    after: 2h
    likes: 7
    text: "Class indices have to be integers. Cast them with `target.long()`."
  - by: iris_impala
    after: 6h
    text: "it worked thanks"

- title: Trying to backward through the graph a second time
  at: 2020-02-29 20:34
  category: autograd
  views: 14250
  plot: [none, accepted, release_memory]
  posts:
  - by: bptt_beaver
    text: "I carry the hidden state from one batch to the next, and the second batch fails with `RuntimeError: Trying to backward through the graph a second time, but the buffers have already been freed`. retain_graph=True makes it slower and slower."
  - by: stride_stoat
    after: 1h
    likes: 14
    solution: true
    text: "Cut the history between batches with `hidden = hidden.detach()`, and take `retain_graph` out again."

- title: GPU utilisation is 10%, training is slow
  at: 2020-06-03 09:28
  category: data
  tags: [performance]
  views: 7770
  plot: [none, author_confirmed, fix_process_setup]
  posts:
  - by: idle_iguana
    text: "We pay for a V100 and nvidia-smi shows it mostly at 0 with little bursts. CUDA 10.1, PyTorch 1.5. Images are 12 megapixel JPEGs resized in the transform."
  - by: pebble_relu
    after: 50m
    likes: 4
    text: "It's waiting for JPEG decoding. Raise `num_workers` to 8, and resize the files once on disk."
  - by: idle_iguana
    after: 1d
    text: "From 50 min per epoch to 4. Wow. That solved it."

- title: DataLoader worker killed by signal Bus error
  at: 2020-11-11 11:49
  category: data
  tags: [docker]
  views: 9060
  plot: [none, accepted, change_configuration]
  posts:
  - by: pod_porpoise
    text: "`RuntimeError: DataLoader worker (pid 412) is killed by signal: Bus error. It is possible that dataloader's workers are out of shared memory.` The GPU has 30 GB free so it can't be out of memory?"
  - by: ring_reducer
    after: 29m
    likes: 9
    solution: true
    text: "That's /dev/shm on the host side, and Docker gives you 64 MB of it. Run the container with `--shm-size=8g`."

- title: Loss becomes NaN with autocast
  at: 2021-03-04 22:17
  tags: [amp]
  views: 5420
  plot: [none, self_solved, fix_other_code]
  posts:
  - by: epsilon_emu
    text: "fp32 is fine. With torch.cuda.amp the loss goes NaN after a few hundred steps. I use GradScaler as in the docs. RTX 3090, 1.7.1."
  - by: warp_wren
    after: 5h
    text: "Is the model's output already NaN, or only the loss?"
  - by: epsilon_emu
    after: 2d
    likes: 5
    text: "The output. I tracked it down to my own norm layer adding 1e-12, which is zero in half precision. Changed it to 1e-5 and the problem is gone."

- title: Missing key(s) in state_dict, everything starts with "module."
  at: 2021-08-24 13:55
  views: 12100
  plot: [none, others_confirmed, fix_other_code]
  posts:
  - by: prefix_parrot
    text: |
      ```
      RuntimeError: Error(s) in loading state_dict for ResNet:
          Missing key(s) in state_dict: "conv1.weight", "bn1.weight", ...
          Unexpected key(s) in state_dict: "module.conv1.weight", "module.bn1.weight", ...
      ```
      With strict=False it loads but predicts garbage.
  - by: stride_stoat
    after: 22m
    likes: 11
    text: "With `strict=False` it loaded nothing at all. It was saved from DataParallel, so strip the prefix: `{k[7:]: v for k, v in sd.items()}`."
  - by: fennel_fold
    after: 60d
    text: "Had the same problem, this worked."

- title: Different results on every run despite seeding
  at: 2021-12-20 07:14
  views: 2340
  plot: [none, suggested]
  posts:
  - by: reviewer_two
    text: "I seed torch, numpy and random. CPU runs match exactly, CUDA runs drift apart after about 50 steps and end 0.4% apart, which is sadly bigger than my paper's improvement."
  - by: kernel_kestrel
    after: 8h
    likes: 8
    text: "Set `torch.use_deterministic_algorithms(True)` and turn `cudnn.benchmark` off. But I'd also report the mean over several seeds."

- title: mat1 and mat2 shapes cannot be multiplied (32x12544 and 3136x128)
  at: 2022-02-22 15:43
  category: vision
  views: 6610
  plot: [none, accepted, fix_shape_or_dtype]
  posts:
  - by: homework_hedgehog
    text: "title. i changed the images from 28 to 56"
  - by: warp_wren
    after: 6m
    likes: 3
    solution: true
    text: "Twice the side is four times the features. Change the first linear layer to `nn.Linear(12544, 128)`."

- title: MPS backend out of memory on M1
  at: 2023-05-03 18:32
  tags: [memory]
  views: 4870
  plot: [none, unresolved]
  posts:
  - by: fanless_fox
    text: "`RuntimeError: MPS backend out of memory (MPS allocated: 8.41 GB, other allocations: 612.70 MB, max allowed: 9.07 GB)` on a MacBook Air with torch 2.0.0. The same notebook is fine with CUDA on an 8 GB card."
  - by: neon_newt
    after: 6d
    text: "me too on my sisters mac"

- title: Expected to have finished reduction in the prior iteration
  at: 2022-07-21 09:36
  category: distributed
  tags: [ddp]
  views: 7230
  plot: [none, author_confirmed, fix_other_code]
  posts:
  - by: aux_head_auklet
    text: "Second iteration under DDP with the nccl backend: `RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one. This error indicates that your module has parameters that were not used in producing loss.` It lists indices 197 and 198."
  - by: ring_reducer
    after: 2h
    likes: 4
    text: "The last two parameters, so probably a pooler or head that you never call. Delete that layer from the model."
  - by: aux_head_auklet
    after: 3h
    text: "It was the pooler. Runs fine without it, thanks."

- title: Why does nvidia-smi show more than memory_allocated()?
  at: 2022-12-19 12:10
  tags: [memory]
  views: 3890
  plot: [none, author_confirmed, unspecified]
  posts:
  - by: curious_capybara
    text: "Nothing is failing, I'd just like to understand. One tiny tensor on the GPU, `memory_allocated()` says 512 bytes, and nvidia-smi says 780 MiB."
  - by: kernel_kestrel
    after: 1h
    likes: 9
    text: "Nearly all of that is the CUDA context with its loaded kernels. The rest is the allocator's cache, which `memory_reserved()` shows."
  - by: curious_capybara
    after: 15m
    text: "That answers it, thank you."

- title: one of the variables needed for gradient computation has been modified by an inplace operation
  at: 2023-09-01 04:21
  category: autograd
  views: 1760
  plot: [none, unresolved]
  posts:
  - by: critic_cricket
    text: "The message points at `[torch.cuda.FloatTensor [256, 1]], which is output 0 of AsStridedBackward0, is at version 2; expected version 1`. It's an actor critic from a 2019 repo. I have no += anywhere."
  - by: stride_stoat
    after: 11h
    text: "Can you show the part with the two `backward()` and `step()` calls?"

- title: torch.compile recompiles on every batch
  at: 2024-03-28 16:57
  category: compile
  tags: [performance]
  views: 2920
  plot: [none, accepted, fix_other_code]
  posts:
  - by: guard_goose
    text: "Compiled is slower than eager, and then I get `torch._dynamo hit config.cache_size_limit (8)`. The recompile log says `L['self'].step == 7`. A100, torch 2.2.1."
  - by: softmax_sage
    after: 4h
    likes: 5
    solution: true
    text: "You increment a Python int on the module in `forward`, and each value gets its own graph. Keep the counter outside the model."

- title: No matching distribution found for torch on Python 3.13
  at: 2024-10-22 08:03
  category: installation
  tags: [windows]
  views: 13400
  closed_after: 14d
  plot: [none, author_confirmed, change_dependency]
  posts:
  - by: fresh_install_frog
    text: "Copied the CUDA 12.4 command from the website and got `ERROR: Could not find a version that satisfies the requirement torch (from versions: none)`. Python 3.13.0, Windows."
  - by: warp_wren
    after: 13m
    likes: 6
    text: "There are no Windows wheels for 3.13 yet. Use Python 3.12 for now."
  - by: fresh_install_frog
    after: 45m
    text: "Installed fine with 3.12."

- title: Weights only load failed after upgrading to 2.6
  at: 2025-02-13 10:40
  views: 9750
  plot: [none, accepted, fix_other_code]
  posts:
  - by: pickle_pelican
    text: "All our old checkpoints now raise `_pickle.UnpicklingError: Weights only load failed` with `Unsupported global: GLOBAL argparse.Namespace`. Are they corrupt?"
  - by: stride_stoat
    after: 25m
    likes: 10
    solution: true
    text: "They're fine, the default got safer. Allow that one class with `torch.serialization.add_safe_globals([argparse.Namespace])`."

- title: One 5090 or two used 3090s?
  at: 2025-06-14 19:19
  views: 3160
  plot: [none, suggested]
  posts:
  - by: budget_badger
    text: "Mostly fine-tuning small language models. I'm tired of planning around CUDA memory limits and have about the same money for either."
  - by: benchmark_boar
    after: 2h
    likes: 2
    text: "Get the single card unless you really need 48 GB. Everything is simpler with one."
  - by: breaker_box
    after: 1d
    likes: 5
    text: "And if you go for two, ask me about power supplies."

- title: HIP error invalid device function on RX 7600
  at: 2025-10-08 21:56
  category: installation
  views: 610
  plot: [none, unanswered]
  posts:
  - by: team_red_toucan
    text: "ROCm 6.4 wheel on Arch. torch.cuda.is_available() is True (funny name) but a matmul gives `HIP error: invalid device function`. Anyone running this AMD card?"

- title: Exporting with a dynamic batch size specialises to 1
  at: 2026-01-20 14:27
  category: deployment
  views: 430
  plot: [none, self_solved, fix_shape_or_dtype]
  posts:
  - by: onnx_oryx
    text: "`torch.export` complains that I marked batch as dynamic but my code specialized it to a constant (1). I can't find anything in the model that depends on it."
  - by: onnx_oryx
    after: 2h
    likes: 3
    text: "Solved: sizes 0 and 1 are always specialised. An example input with shape (2, 3, 224, 224) exports fine."

- title: Validation accuracy higher than training accuracy?
  at: 2026-04-16 06:38
  category: vision
  views: 288
  plot: [none, author_confirmed, unspecified]
  posts:
  - by: suspicious_stoat
    text: "71% train, 79% val, the whole way through. I use mixup and heavy augmentation. Did I leak something?"
  - by: pebble_relu
    after: 3h
    text: "Probably not, the training images are just harder after mixup. Score the clean training set in eval mode to compare like with like."
  - by: suspicious_stoat
    after: 1h
    text: "88% that way. Makes sense now, thanks!"

- title: Dark theme makes code blocks hard to read
  at: 2026-11-18 22:02
  category: Site Feedback
  views: 57
  plot: [none, unresolved]
  posts:
  - by: night_shift_owl
    text: "Comments are dark grey on slightly darker grey."
  - by: stride_stoat
    after: 2d
    text: "So they are. I'll ask around."

- title: How to get per-sample gradients for a model with BatchNorm
  at: 2026-12-22 13:45
  category: autograd
  views: 23
  plot: [none, unanswered]
  posts:
  - by: private_pika
    text: "`vmap(grad(loss))` refuses because of the running stats. I can't swap in GroupNorm since the weights are pretrained. Is freezing the statistics mathematically OK here?"
