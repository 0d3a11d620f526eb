# Made-up threads about kernels that stop: assertions, bad addresses and failed launches.

- title: device-side assert triggered in CrossEntropyLoss
  at: 2019-05-16 13:08
  category: vision
  views: 26300
  plot: [device_side_assert, accepted, fix_data_or_indices]
  posts:
  - by: petal_counter
    likes: 5
    text: |
      Flower dataset, 102 classes, last layer is `nn.Linear(512, 102)`. Some batches go through and then

      ```
      /pytorch/aten/src/THCUNN/ClassNLLCriterion.cu:105: void cunn_ClassNLLCriterion_updateOutput_kernel(Dtype *, Dtype *, Dtype *, long *, Dtype *, int, int, int, int, long) [with Dtype = float, Acctype = float]: block: [0,0,0], thread: [7,0,0] Assertion `t >= 0 && t < n_classes` failed.
      RuntimeError: cuda runtime error (59) : device-side assert triggered at /pytorch/aten/src/THCUNN/generic/ClassNLLCriterion.cu:111
      ```
      The labels come from a .mat file. PyTorch 1.1, GTX 1070.
  - by: warp_wren
    after: 11m
    likes: 33
    solution: true
    text: "MATLAB counts from 1, so your labels are 1 to 102, and the loss wants 0 to 101. Subtract one from the targets in your dataset. It only fails on batches that happen to contain class 102."
  - by: petal_counter
    after: 9m
    likes: 2
    text: "min 1, max 102. You are a wizard. Works now."

- title: Assertion `srcIndex < srcSelectDimSize` failed, hundreds of lines
  at: 2020-01-21 22:40
  category: nlp
  tags: [transformers]
  views: 14100
  plot: [device_side_assert, accepted, fix_data_or_indices]
  posts:
  - by: umlaut_otter
    text: |
      I added three special tokens to the tokenizer and since then my screen fills with this:

      ```
      /pytorch/aten/src/THC/THCTensorIndex.cu:361: void indexSelectLargeIndex(...): block: [84,0,0], thread: [96,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      /pytorch/aten/src/THC/THCTensorIndex.cu:361: void indexSelectLargeIndex(...): block: [84,0,0], thread: [97,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`
      ```
      Is my cuBLAS broken? torch 1.4.0 with CUDA 10.1
  - by: softmax_sage
    after: 8h
    likes: 16
    solution: true
    text: "cuBLAS is just the next thing to run after the real failure. The new token ids are past the end of the embedding table. Call `model.resize_token_embeddings(len(tokenizer))`."

- title: BCELoss assertion input_val >= zero && input_val <= one
  at: 2020-08-13 05:19
  views: 6820
  plot: [device_side_assert, author_confirmed, fix_data_or_indices]
  posts:
  - by: gan_gannet
    text: |
      ```
      /pytorch/aten/src/ATen/native/cuda/Loss.cu:106: operator(): block: [0,0,0], thread: [12,0,0] Assertion `input_val >= zero && input_val <= one` failed.
      RuntimeError: CUDA error: device-side assert triggered
      ```
      My discriminator ends in tanh, like the generator. 2080 Super.
  - by: stride_stoat
    after: 2h
    likes: 4
    text: "tanh gives values from -1 to 1, and `BCELoss` needs them in the range 0 to 1. End with a sigmoid."
  - by: gan_gannet
    after: 25m
    text: "oh no. yes. copy paste from the generator. It trains now, thanks"

- title: Segmentation masks and "t >= 0 && t < n_classes"
  at: 2021-03-29 15:52
  category: vision
  tags: [segmentation]
  views: 9340
  plot: [device_side_assert, accepted, fix_data_or_indices]
  posts:
  - by: pothole_pika
    text: |
      Road vs not road, so 2 output channels. First iteration:

      ```
      /pytorch/aten/src/THCUNN/SpatialClassNLLCriterion.cu:106: cunn_SpatialClassNLLCriterion_updateOutput_kernel: block: [3,0,0], thread: [640,0,0] Assertion `t >= 0 && t < n_classes` failed.
      Traceback (most recent call last):
        File "train_seg.py", line 77, in <module>
          loss.backward()
      RuntimeError: CUDA error: device-side assert triggered
      ```
      The masks are black and white PNGs so there can only be two values.
  - by: warp_wren
    after: 21m
    text: "What does `torch.unique(mask)` print?"
  - by: pothole_pika
    after: 30m
    text: "`tensor([0, 1, 2, 3, 5, ..., 253, 254, 255])` ... what"
  - by: warp_wren
    after: 6m
    likes: 11
    solution: true
    text: "White is 255, and bilinear resizing made the values in between. Resize masks with nearest neighbour and map them to class indices with `(mask > 127).long()`."

- title: after one error every cuda call fails in colab
  at: 2021-08-02 09:13
  tags: [colab]
  views: 3710
  plot: [device_side_assert, author_confirmed, restart_or_free_gpu]
  posts:
  - by: notebook_gnu
    text: "I had a wrong label, I already corrected the csv. But now even `torch.zeros(1).cuda()` gives RuntimeError: CUDA error: device-side assert triggered. Did I break google's gpu"
  - by: pebble_relu
    after: 13m
    likes: 7
    text: "No :slight_smile: After an assert the CUDA context is unusable for the rest of the process. Restart the runtime."
  - by: notebook_gnu
    after: 4m
    text: "ok works after restart"

- title: Index out of bounds assert, only sometimes, in my detection loss
  at: 2022-02-07 18:36
  category: vision
  views: 1150
  plot: [device_side_assert, unresolved]
  posts:
  - by: anchor_auk
    text: |
      Once in maybe 20 epochs:

      ```
      ../aten/src/ATen/native/cuda/IndexKernel.cu:91: operator(): block: [0,0,0], thread: [33,0,0] Assertion `index >= -sizes[i] && index < sizes[i] && "index out of bounds"` failed.
      ```
      I can't share the code (company). PyTorch 1.10.2, A6000.
  - by: warp_wren
    after: 1h
    text: "Could you rerun with `CUDA_LAUNCH_BLOCKING=1` and tell us which line it stops at?"
  - by: anchor_auk
    after: 6d
    text: "It has been running like that since Tuesday and of course has not crashed once."

- title: "CUDA error: device-side assert triggered with a subset of ImageNet"
  at: 2022-10-24 11:58
  category: vision
  views: 4480
  plot: [device_side_assert, self_solved, fix_data_or_indices]
  posts:
  - by: subset_skink
    text: |
      I picked 10 classes using `Subset` and changed the head to 10 outputs.

      ```
      ../aten/src/ATen/native/cuda/Loss.cu:271: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [0,0,0] Assertion `t >= 0 && t < n_classes` failed.
      RuntimeError: CUDA error: device-side assert triggered
      CUDA kernel errors might be asynchronously reported at some other API call,so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      ```
      torch 1.12.1+cu116
  - by: subset_skink
    after: 3h
    likes: 6
    text: "Solved it myself, leaving this for the next person: `Subset` keeps the original labels (207, 281, ...). I remapped the labels to 0-9 with a `target_transform` and the error is gone."

- title: Compile with TORCH_USE_CUDA_DSA, how?
  at: 2023-04-18 03:27
  category: nlp
  tags: [transformers]
  views: 22900
  plot: [device_side_assert, accepted, fix_data_or_indices]
  posts:
  - by: longdoc_lynx
    likes: 3
    text: |
      ```
      RuntimeError: CUDA error: device-side assert triggered
      CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      ```
      It tells me to compile something but I installed with pip. This is a RoBERTa classifier on contracts, and only the long ones fail. PyTorch 2.0.0, RTX 3080.
  - by: warp_wren
    after: 4h
    likes: 19
    solution: true
    text: "No need to compile anything. The model has 512 position embeddings, and longer inputs index past them. Pass `truncation=True, max_length=512` to the tokenizer."
  - by: brisk_bobbin
    after: 95d
    text: "I have the same message but with images, what do I truncate?"
  - by: warp_wren
    after: 2h
    text: "@brisk_bobbin the message is generic and your cause will be different. Please open a new topic with the assertion line printed above it."

- title: probability tensor contains either inf, nan or element < 0 while sampling
  at: 2024-08-27 16:14
  category: nlp
  tags: [transformers, amp]
  views: 5230
  plot: [device_side_assert, others_confirmed, fix_shape_or_dtype]
  posts:
  - by: beam_beetle
    text: |
      ```
      ../aten/src/ATen/native/cuda/TensorCompare.cu:110: _assert_async_cuda_kernel: block: [0,0,0], thread: [0,0,0] Assertion `probability tensor contains either `inf`, `nan` or element < 0` failed.
      ```
      in `generate()`, model loaded as float16 on an A10G. Greedy decoding doesn't crash but prints only `<unk>`.
  - by: softmax_sage
    after: 10h
    likes: 7
    text: "It was probably trained in bfloat16 and overflows in float16. Change the dtype to `torch.bfloat16`."
  - by: tidy_quokka
    after: 19d
    likes: 1
    text: "Had this exact assert, bfloat16 solved it for me."

- title: NER training crashes, padding label is -1
  at: 2024-03-12 20:49
  category: nlp
  views: 1875
  plot: [device_side_assert, author_confirmed, fix_data_or_indices]
  posts:
  - by: tagger_toad
    text: |
      Dear all, I am training a BiLSTM tagger with 9 tags. I pad the tag sequences with -1. Kindly advise on the below error.

      ```
      ../aten/src/ATen/native/cuda/Loss.cu:250: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [19,0,0] Assertion `t >= 0 && t < n_classes` failed.
      Traceback (most recent call last):
        File "/home/tt/ner/train.py", line 58, in <module>
          loss = criterion(scores.view(-1, 9), tags.view(-1))
      RuntimeError: CUDA error: device-side assert triggered
      ```
      Python 3.11, torch 2.2.1, RTX 4070.
  - by: stride_stoat
    after: 47m
    likes: 3
    text: "The label that gets skipped by default is -100. Pad with that, or use `nn.CrossEntropyLoss(ignore_index=-1)`."
  - by: tagger_toad
    after: 12h
    text: "Thank you, the issue is resolved with ignore_index."

- title: scatter gather kernel index out of bounds in DQN
  at: 2023-11-05 12:03
  category: reinforcement-learning
  views: 690
  plot: [device_side_assert, suggested]
  posts:
  - by: cartpole_coot
    text: |
      actions in my env are -1, 0, 1 (sell hold buy). `q.gather(1, actions)` gives

      ../aten/src/ATen/native/cuda/ScatterGatherKernel.cu:144: operator(): block: [0,0,0], thread: [5,0,0] Assertion `idx_dim >= 0 && idx_dim < index_size && "index out of bounds"` failed.
  - by: pebble_relu
    after: 1d
    text: "`gather` doesn't take negative indices. Store actions as 0, 1, 2 and subtract one only when you call `env.step`."

- title: Assert after adding a new product category to the training data
  at: 2025-09-16 08:41
  category: data
  views: 530
  plot: [device_side_assert, accepted, fix_data_or_indices]
  posts:
  - by: shelf_shrike
    text: |
      The weekly retrain has run for a year. This Monday:

      ```
      /pytorch/aten/src/ATen/native/cuda/Loss.cu:242: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [4,0,0] Assertion `t >= 0 && t < n_classes` failed.
      torch.AcceleratorError: CUDA error: device-side assert triggered
      ```
      No code changes. We did add a 38th folder, and bumped the config to 38. torch 2.8.0+cu128 on an L4.
  - by: kernel_kestrel
    after: 3h
    likes: 2
    solution: true
    text: "Print `dataset.classes`. I'd bet on a stray `.ipynb_checkpoints` folder making it 39. Remove it, and take the number of classes from `len(dataset.classes)` from now on."
  - by: shelf_shrike
    after: 20m
    text: "It was `__MACOSX`, but otherwise spot on."

- title: device side assert in MoE routing under torch.compile
  at: 2026-08-04 21:22
  category: compile
  views: 141
  plot: [device_side_assert, unanswered]
  posts:
  - by: expert_eel
    text: |
      Eager is fine. Compiled, around step 1100:

      ```
      /tmp/torchinductor_eel/7k/c7kq.py:41: unknown: block: [12,0,0], thread: [64,0,0] Assertion `index out of bounds: 0 <= tmp4 < 64` failed.
      ```
      64 experts, top-2. B200, PyTorch 2.11. How do I map tmp4 back to my code?

- title: Illegal memory access in my first CUDA extension
  at: 2019-10-09 17:33
  category: C++
  tags: [extensions]
  views: 3390
  plot: [illegal_memory_access, accepted, fix_other_code]
  posts:
  - by: blockdim_badger
    text: |
      ```cpp
      __global__ void scale(float* x, float a, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        x[i] *= a;
      }
      ```
      Fine for n = 1024, but for some bigger sizes the next op raises `RuntimeError: CUDA error: an illegal memory access was encountered`. I launch `n / 1024 + 1024` blocks to be safe. CUDA 10.0, PyTorch 1.2.
  - by: kernel_kestrel
    after: 1h
    likes: 5
    solution: true
    text: "The spare threads write past the end. Add `if (i >= n) return;` to the kernel, and launch `(n + 1023) / 1024` blocks."

- title: an illegal memory access was encountered on cuda:1 but not cuda:0
  at: 2021-01-12 10:45
  tags: [extensions]
  views: 4960
  plot: [illegal_memory_access, author_confirmed, fix_device_placement]
  posts:
  - by: pointcloud_pug
    text: |
      Using a third party farthest point sampling op. With `device = 'cuda:1'`:

      ```
      RuntimeError: CUDA error: an illegal memory access was encountered
      ```
      Both cards are Titan RTX. Is the second one faulty?
  - by: kernel_kestrel
    after: 5h
    likes: 8
    text: "More likely the op has no device guard and launches on GPU 0 with pointers from GPU 1. Call `torch.cuda.set_device(1)` first."
  - by: pointcloud_pug
    after: 1d
    text: "Confirmed, no more crash with set_device. Cancelling the RMA."

- title: Illegal memory access when upsampling a very large batch
  at: 2023-02-20 07:06
  category: vision
  views: 1410
  plot: [illegal_memory_access, self_solved, change_pytorch_build]
  posts:
  - by: gigapixel_gecko
    text: "`F.interpolate` on pathology tiles works up to batch 31. At 32 I get `RuntimeError: CUDA error: an illegal memory access was encountered`. There's 40 GB to spare on the A100. The cluster module is PyTorch 1.9.0."
  - by: warp_wren
    after: 2h
    text: "Does the output pass 2^31 elements at exactly that size?"
  - by: gigapixel_gecko
    after: 3d
    likes: 1
    text: "It does. I made my own env and upgraded to 1.13.1, and there the same script runs through."

- title: misaligned address in Triton kernel with sliced input
  at: 2025-02-25 13:50
  category: compile
  tags: [triton]
  views: 305
  plot: [illegal_memory_access, unresolved]
  posts:
  - by: tile_tern
    text: "My fused norm kernel passes all its tests, but in the real model I get `RuntimeError: Triton Error [CUDA]: misaligned address`. H100, torch 2.6.0, triton 3.2."
  - by: kernel_kestrel
    after: 2d
    text: "What does compute-sanitizer say? And what are the strides and storage offset of the real input?"

- title: unspecified launch failure, random, Windows
  at: 2020-05-30 19:27
  tags: [windows]
  views: 5570
  plot: [launch_failure, unresolved]
  posts:
  - by: rnn_raccoon
    text: |
      Anywhere between 2 minutes and 2 hours into training a GRU:

      RuntimeError: CUDA error: unspecified launch failure

      RTX 2060, driver 445.87, pytorch 1.5.0. Games run fine.
  - by: warp_wren
    after: 9h
    text: "Could you update the driver and see if it still happens?"
  - by: rnn_raccoon
    after: 2d
    text: "446.14 now, same error."
  - by: damp_dropout
    after: 17d
    text: "+1, LSTM on a 2070"

- title: the launch timed out and was terminated
  at: 2022-06-15 22:11
  views: 1720
  plot: [launch_failure, accepted, change_configuration]
  posts:
  - by: eigen_egret
    text: "During a big kernel matrix computation my desktop freezes for a few seconds, then Python says `RuntimeError: CUDA error: the launch timed out and was terminated`. Quadro P2000, which also drives the monitors. Ubuntu 20.04."
  - by: kernel_kestrel
    after: 14h
    likes: 3
    solution: true
    text: "That's the display watchdog ending any kernel that runs too long. Set `Option \"Interactive\" \"0\"` in the Device section of xorg.conf, or run without X."
