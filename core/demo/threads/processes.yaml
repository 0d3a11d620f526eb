# Made-up threads about several GPUs and several processes.

- title: Distributed package doesn't have NCCL built in
  at: 2023-07-26 10:16
  category: distributed
  tags: [windows]
  views: 17300
  plot: [nccl_distributed, accepted, fix_process_setup]
  posts:
  - by: chatbot_chough
    text: "Running the example script of a language model on Windows 11 with one RTX 4080 and I get `RuntimeError: Distributed package doesn't have NCCL built in`. pip install nccl does not exist. What now?"
  - by: ring_reducer
    after: 2h
    likes: 10
    solution: true
    text: "NCCL is Linux only. Switch the backend in the script: `init_process_group(\"gloo\")`."

- title: NCCL unhandled system error across two machines
  at: 2020-12-10 12:22
  category: distributed
  tags: [ddp]
  views: 8640
  plot: [nccl_distributed, author_confirmed, change_configuration]
  posts:
  - by: two_towers
    text: |
      Each machine trains fine alone, and they can ping each other.

      ```
      RuntimeError: NCCL error in: /pytorch/torch/lib/c10d/ProcessGroupNCCL.cpp:784, unhandled system error, NCCL version 2.7.8
      ```
      PyTorch 1.7.0, CUDA 10.2, 4x 2080 Ti each.
  - by: ring_reducer
    after: 4h
    text: "Please post the log with `NCCL_DEBUG=INFO`."
  - by: two_towers
    after: 17h
    text: "It's long, but there is `NET/Socket : Using [0]virbr0:192.168.122.1<0>` and later `Connection refused`."
  - by: ring_reducer
    after: 1h
    likes: 7
    text: "It picked a virtual bridge. Set `NCCL_SOCKET_IFNAME` to the real interface on both machines."
  - by: two_towers
    after: 35m
    text: "Eight GPUs busy. Thank you so much!"

- title: DDP hangs at the end of the first epoch
  at: 2022-05-17 19:41
  category: distributed
  tags: [ddp]
  views: 11850
  plot: [nccl_distributed, accepted, fix_process_setup]
  posts:
  - by: barrier_bison
    text: |
      All GPUs at 100%, nothing happening. After half an hour:

      ```
      [E ProcessGroupNCCL.cpp:719] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=4127, OpType=ALLREDUCE, Timeout(ms)=1800000) ran for 1803412 milliseconds before timing out.
      ```
      My dataset is an IterableDataset over 37 tar files, split between 4 ranks. torch 1.11.
  - by: ring_reducer
    after: 3h
    likes: 13
    solution: true
    text: "37 doesn't divide by 4, so one rank has batches left and waits for an all-reduce the others never join. Make every rank run the same number of steps, or wrap the loop in `with model.join():`."

- title: Two 4090s hang on the first all_reduce
  at: 2023-02-02 08:59
  category: distributed
  tags: [ddp]
  views: 9120
  plot: [nccl_distributed, others_confirmed, change_configuration]
  posts:
  - by: threadripper_thrush
    text: "Even a five line DDP script freezes forever with NCCL, no error. gloo works. 2x RTX 4090 on an AMD board, driver 525.60, PyTorch 1.13.1."
  - by: ring_reducer
    after: 6h
    likes: 11
    text: |
      Try `NCCL_P2P_DISABLE=1`. There are some measurements here:

      [preview=https://blog.example/peer-to-peer-on-consumer-cards]
      Peer-to-peer copies on consumer cards
      We chased a hang, and then "CUDA error: an illegal memory access was encountered", through three motherboards.
      [/preview]
  - by: benchmark_boar
    after: 8d
    likes: 2
    text: "Same hardware, same hang, and that variable fixed it here."

- title: Random NCCL timeouts at 256 GPUs
  at: 2025-03-19 23:25
  category: distributed
  tags: [fsdp, slurm]
  views: 1680
  plot: [nccl_distributed, unresolved]
  posts:
  - by: night_shift_owl
    text: |
      Roughly once a day, never the same rank or step:

      ```
      [rank171]:[E319 21:04:11.382 ProcessGroupNCCL.cpp:629] [Rank 171] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=918344, OpType=_ALLGATHER_BASE, Timeout(ms)=600000) ran for 600041 milliseconds before timing out.
      ```
      H100s over InfiniBand, PyTorch 2.6.0+cu124, NCCL 2.21.5. At 64 GPUs we never see it.
  - by: ring_reducer
    after: 13h
    text: "Can you get a flight recorder dump from the next one? It would show which rank failed to arrive."
  - by: night_shift_owl
    after: 9d
    text: "According to the dump they all arrived. We restart from checkpoints automatically now and try not to think about it."

- title: Duplicate GPU detected, rank 0 and rank 1 both on CUDA device
  at: 2026-09-15 11:08
  category: distributed
  tags: [ddp]
  views: 205
  plot: [nccl_distributed, self_solved, fix_process_setup]
  posts:
  - by: spot_instance_stilt
    text: |
      ```
      torch.distributed.DistBackendError: NCCL error in: /pytorch/torch/csrc/distributed/c10d/NCCLUtils.cpp:94, invalid usage
      Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 1000
      ```
      Same launch script as always, on a smaller instance with one L40S.
  - by: spot_instance_stilt
    after: 12m
    text: "Writing it down was enough. The script had `--nproc_per_node=2` hard coded. Set it to 1 and it runs."

- title: "CUDA error: initialization error in DataLoader worker"
  at: 2020-01-08 16:13
  category: data
  views: 12950
  plot: [multiprocessing_init, accepted, fix_device_placement]
  posts:
  - by: eager_ermine
    text: |
      To speed things up I return `img.cuda()` from `__getitem__`. With num_workers=0 fine, with 4:

      ```
      RuntimeError: Caught RuntimeError in DataLoader worker process 0.
      RuntimeError: CUDA error: initialization error
      ```
  - by: warp_wren
    after: 23m
    likes: 12
    solution: true
    text: "Forked workers can't use the parent's CUDA context. Return CPU tensors from the dataset and move each batch to the GPU in the training loop; `pin_memory=True` makes that quick."

- title: Cannot re-initialize CUDA in forked subprocess (celery)
  at: 2022-09-28 05:52
  category: deployment
  views: 6380
  plot: [multiprocessing_init, author_confirmed, fix_process_setup]
  posts:
  - by: task_queue_tuna
    text: "Model is loaded at module level, and each task fails with `RuntimeError: Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the 'spawn' start method`. set_start_method has no effect. Python 3.9, torch 1.12.1, T4."
  - by: stride_stoat
    after: 1d
    likes: 5
    text: "Celery forks with its own library and ignores that setting. Start the worker with `--pool=solo`, one process per GPU."
  - by: task_queue_tuna
    after: 5h
    text: "solo pool did the trick, obrigado"

- title: Sharing CUDA tensors between actor processes under WSL2
  at: 2024-09-21 14:48
  category: reinforcement-learning
  tags: [windows]
  views: 377
  plot: [multiprocessing_init, unanswered]
  posts:
  - by: actor_axolotl
    text: "I put a GPU tensor in a `torch.multiprocessing.Queue` (spawn), and the child fails in `rebuild_cuda_tensor` with `RuntimeError: CUDA error: invalid resource handle`. The same code works on real Linux. RTX 3080 Ti, torch 2.4.0. Is it simply not supported?"
