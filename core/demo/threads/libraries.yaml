# Made-up threads about cuDNN, cuBLAS and their relatives.

- title: CUDNN_STATUS_EXECUTION_FAILED on new RTX 2080 Ti
  at: 2019-03-08 20:21
  views: 13900
  plot: [cudnn_error, accepted, change_pytorch_build]
  posts:
  - by: turing_trout
    text: |
      Swapped a 1080 for a 2080 Ti, touched nothing else, and every LSTM gives

      ```
      RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED
      ```
      ```
      PyTorch version: 1.0.1.post2
      CUDA used to build PyTorch: 9.0.176
      OS: Ubuntu 18.04.2 LTS
      Python version: 3.6
      GPU models and configuration: GPU 0: GeForce RTX 2080 Ti
      Nvidia driver version: 418.43
      ```
  - by: warp_wren
    after: 34m
    likes: 10
    solution: true
    text: "Your binary was built with CUDA 9, which predates that card. Install the CUDA 10 build of PyTorch: `conda install pytorch cudatoolkit=10.0 -c pytorch`."

- title: CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you passed in a non-contiguous input
  at: 2020-02-18 09:09
  category: vision
  views: 6150
  plot: [cudnn_error, self_solved, change_configuration]
  posts:
  - by: lidar_loon
    text: |
      BatchNorm1d over about 1.2 million points, in eval mode:

      `RuntimeError: cuDNN error: CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you passed in a non-contiguous input.`

      It IS contiguous, I checked. torch 1.4, cudnn 7.6.3
  - by: stride_stoat
    after: 5h
    text: "Is there a number of points below which it passes?"
  - by: lidar_loon
    after: 1d
    likes: 5
    text: "Seems to be a size limit, yes. My workaround is `torch.backends.cudnn.enabled = False` for inference, which works and is barely slower."

- title: Unable to find a valid cuDNN algorithm to run convolution
  at: 2021-05-25 14:44
  category: vision
  views: 17600
  plot: [cudnn_error, accepted, reduce_memory_use]
  posts:
  - by: upscale_urchin
    text: |
      After going from 256 px crops to 512:

      ```
        File "C:\Users\uu\anaconda3\lib\site-packages\torch\autograd\__init__.py", line 145, in backward
          Variable._execution_engine.run_backward(
      RuntimeError: Unable to find a valid cuDNN algorithm to run convolution
      ```
      I reinstalled cuDNN twice. RTX 3070, 1.8.1+cu111.
  - by: warp_wren
    after: 28m
    likes: 22
    solution: true
    text: "The wheel brings its own cuDNN, so reinstalling has no effect. This message often means that no algorithm's workspace fits in the memory that's left. Lower the batch size."
  - by: upscale_urchin
    after: 40m
    text: "16 -> 6 and it runs. What a misleading message."

- title: cuDNN version incompatibility after installing tensorflow
  at: 2023-06-27 11:23
  category: installation
  views: 7020
  plot: [cudnn_error, author_confirmed, change_configuration]
  posts:
  - by: two_frameworks
    text: |
      ```
      RuntimeError: cuDNN version incompatibility: PyTorch was compiled  against (8, 7, 0) but found runtime version (8, 6, 0). PyTorch already comes bundled with cuDNN.
      ```
      I followed TF's install guide yesterday, which had me put some exports in .bashrc.
  - by: kernel_kestrel
    after: 2h
    likes: 6
    text: "One of those puts an older cuDNN first. `unset LD_LIBRARY_PATH` in the shell you use for PyTorch."
  - by: two_frameworks
    after: 10m
    text: "Yep, works again. Separate envs from now on."

- title: GET was unable to find an engine to execute this computation
  at: 2024-04-09 05:35
  category: audio
  views: 2630
  plot: [cudnn_error, unresolved]
  posts:
  - by: vocoder_vixen
    text: "Get this from a ConvTranspose1d in bf16 on our V100 nodes, torch 2.2.2: `RuntimeError: GET was unable to find an engine to execute this computation`. GET what?"
  - by: warp_wren
    after: 8h
    text: "Could you post the layer's arguments, the input shape and the output of `python -m torch.utils.collect_env`?"
  - by: mel_magpie
    after: 33d
    text: "Any update? Seeing it too."

- title: CUDNN_STATUS_INTERNAL_ERROR in scaled_dot_product_attention backward
  at: 2026-02-10 19:58
  category: nlp
  views: 342
  plot: [cudnn_error, suggested]
  posts:
  - by: headdim_hare
    text: "With a custom mask and odd sequence lengths I sometimes hit `RuntimeError: cuDNN error: CUDNN_STATUS_INTERNAL_ERROR` in the backward. H100, PyTorch 2.9.1, cuDNN 9.10."
  - by: kernel_kestrel
    after: 16h
    likes: 1
    text: "You can take that back end out of the running with `torch.backends.cuda.enable_cudnn_sdp(False)`. If you can catch a failing shape, we'd like a bug report."

- title: CUBLAS_STATUS_INVALID_VALUE when calling cublasSgemm
  at: 2021-07-14 16:31
  category: vision
  views: 10240
  plot: [math_library_error, accepted, fix_shape_or_dtype]
  posts:
  - by: lenet_lark
    text: |
      Took the CIFAR tutorial net and fed it my 64x64 images.

      ```
          x = F.relu(self.fc1(torch.flatten(x, 1)))
      RuntimeError: CUDA error: CUBLAS_STATUS_INVALID_VALUE when calling `cublasSgemm( handle, opa, opb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)`
      ```
      torch 1.9.0+cu102
  - by: warp_wren
    after: 20m
    likes: 12
    solution: true
    text: "It's a shape mismatch that this release fails to check on the GPU. Your flattened activation has 2704 features, so set `in_features=2704` in `fc1`."

- title: CUBLAS_STATUS_NOT_INITIALIZED when calling cublasCreate(handle)
  at: 2022-08-19 08:48
  views: 5890
  plot: [math_library_error, self_solved, unspecified]
  posts:
  - by: shrug_shrimp
    text: "First linear layer, first batch: RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`. Shared RTX A5000, pytorch 1.12"
  - by: warp_wren
    after: 1h
    text: "Does it run on the CPU? And what does nvidia-smi show just before?"
  - by: shrug_shrimp
    after: 3d
    text: "It works today. I changed nothing. Closing I guess"

- title: cuFFT internal error with torch.stft on a 4090
  at: 2023-01-24 21:15
  category: audio
  views: 8760
  plot: [math_library_error, author_confirmed, change_pytorch_build]
  posts:
  - by: mel_magpie
    likes: 4
    text: |
      ```python
      >>> torch.fft.rfft(torch.randn(1000, device="cuda"))
      RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR
      ```
      That's the whole repro. RTX 4090, torch 1.13.1+cu117, driver 525.78.
  - by: warp_wren
    after: 3h
    likes: 9
    text: "The cuFFT in CUDA 11.7 has trouble with that generation. Install the nightly PyTorch wheel built with 11.8."
  - by: mel_magpie
    after: 9h
    text: "Nightly cu118 works, spectrograms are back."

- title: cusolver error in batched eigh
  at: 2025-05-28 12:26
  views: 214
  plot: [math_library_error, unanswered]
  posts:
  - by: kronecker_krill
    text: |
      My second order optimizer dies a few thousand steps in:

      ```
      torch._C._LinAlgError: cusolver error: CUSOLVER_STATUS_EXECUTION_FAILED, when calling `cusolverDnXsyevd(...)`. This error may appear if the input matrix contains NaN.
      ```
      I assert `isfinite` on the line before. Matrices are 4096x4096 float32. PyTorch 2.7.0, CUDA 12.6, A100.

- title: too many resources requested for launch on Jetson Nano
  at: 2019-09-03 07:40
  category: deployment
  views: 2980
  plot: [other_cuda_error, suggested]
  posts:
  - by: birdfeeder_cam
    text: "My segmentation net runs on the desktop, but on the Nano the bilinear upsample throws `RuntimeError: cuda runtime error (7) : too many resources requested for launch`. PyTorch 1.1.0."
  - by: kernel_kestrel
    after: 2d
    likes: 2
    text: "That kernel asks for more registers per block than the Nano has. Try upgrading to the 1.2 wheel, where it launches fewer threads."

- title: operation not permitted when stream is capturing
  at: 2024-12-11 15:12
  category: compile
  tags: [cuda-graphs]
  views: 1260
  plot: [other_cuda_error, accepted, fix_other_code]
  posts:
  - by: latency_loris
    text: |
      Trying to capture my decode step in a CUDA graph, torch 2.5.1:

      ```
          if (next_token == eos).all():
      RuntimeError: CUDA error: operation not permitted when stream is capturing
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      ```
  - by: kernel_kestrel
    after: 4h
    likes: 4
    solution: true
    text: "An `if` on a GPU value has to wait for that value, and nothing actually runs during capture. Take the stop check out of the captured function and do it between replays."
