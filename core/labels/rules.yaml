error_classes:
  out_of_memory: {description: A GPU allocation failed, messages: [out of memory]}
  device_side_assert: {description: A kernel assertion fired, messages: [device-side assert triggered]}
  illegal_memory_access: {description: A kernel used a bad address, messages: [illegal memory access]}
  device_mismatch: {description: Tensors on different devices were mixed, messages: [on the same device]}
  cudnn_error: {description: cuDNN failed, messages: [CUDNN_STATUS]}
  math_library_error: {description: A CUDA maths library failed, messages: [CUBLAS_STATUS]}
  nccl_distributed: {description: NCCL failed or a multi-GPU job hung, messages: [NCCL error]}
  driver_mismatch: {description: The driver does not fit the runtime, messages: [driver version is insufficient]}
  unsupported_arch: {description: The binary has no code for this GPU, messages: [no kernel image]}
  cuda_unavailable: {description: No usable GPU is seen, messages: [not compiled with CUDA]}
  invalid_device: {description: The GPU index does not exist, messages: [invalid device ordinal]}
  multiprocessing_init: {description: CUDA was used in a forked process, messages: [re-initialize CUDA]}
  build_failure: {description: Compiling CUDA code failed, messages: [nvcc fatal]}
  library_load: {description: A CUDA library cannot be loaded, messages: ['libcu.*cannot open shared']}
  launch_failure: {description: A kernel died with no stated cause, messages: [unspecified launch failure]}
  hardware_fault: {description: The GPU or machine failed, messages: [ECC error]}
  other_cuda_error: {description: Any other CUDA failure, messages: ['CUDA error: unknown']}
  none: {description: No CUDA failure}
fix_kinds:
  reduce_memory_use: {description: Use less memory, patterns: [batch size]}
  release_memory: {description: Stop keeping tensors alive, patterns: [no_grad]}
  fix_data_or_indices: {description: Correct labels or indices, patterns: [labels]}
  fix_shape_or_dtype: {description: Correct shapes or dtypes, patterns: [shape]}
  fix_device_placement: {description: Put tensors on the right device, patterns: ['\.to\(']}
  fix_process_setup: {description: Change how processes start, patterns: [spawn]}
  fix_other_code: {description: Another correction to the code}
  change_pytorch_build: {description: Install another PyTorch build, patterns: [reinstall]}
  change_driver: {description: Change the NVIDIA driver, patterns: [driver]}
  change_dependency: {description: Change the toolkit or another package}
  change_configuration: {description: Set paths or options}
  restart_or_free_gpu: {description: Restart or free the GPU, patterns: [reboot]}
  change_hardware: {description: Change or repair hardware}
  avoid_operation: {description: Sidestep the operation}
  unspecified: {description: The thread does not say}
