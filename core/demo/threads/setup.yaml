# Made-up threads about installs, drivers, builds and the hardware itself.

- title: The NVIDIA driver on your system is too old (found version 9010)
  at: 2019-08-20 10:50
  category: installation
  views: 12400
  plot: [driver_mismatch, accepted, change_pytorch_build]
  posts:
  - by: no_sudo_newt
    text: |
      ```
      AssertionError:
      The NVIDIA driver on your system is too old (found version 9010).
      Please update your GPU driver by downloading and installing a new version
      ```
      University cluster, driver 390.116, and the admin is away until October. I did `pip install torch` and got 1.2.0.
  - by: warp_wren
    after: 42m
    likes: 7
    solution: true
    text: "Then go the other way and install a PyTorch build that fits the driver: `conda install pytorch=1.1.0 cudatoolkit=9.0 -c pytorch`."

- title: Error 804 forward compatibility, worked yesterday
  at: 2022-01-13 08:05
  category: installation
  views: 14800
  plot: [driver_mismatch, author_confirmed, restart_or_free_gpu]
  posts:
  - by: uptime_urial
    text: |
      ```
      UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 804: forward compatibility was attempted on non supported HW
      $ nvidia-smi
      Failed to initialize NVML: Driver/library version mismatch
      ```
      Nobody touched this box. Ubuntu 20.04, RTX 3090.
  - by: kernel_kestrel
    after: 27m
    likes: 15
    text: "unattended-upgrades did. The libraries on disk are now newer than the loaded kernel module. Reboot."
  - by: uptime_urial
    after: 1h
    likes: 2
    text: "RIP 214 days of uptime. All good after the reboot."

- title: CUDA driver version is insufficient after moving to cu130 wheels
  at: 2025-12-02 13:33
  category: installation
  tags: [docker]
  views: 1910
  plot: [driver_mismatch, accepted, change_driver]
  posts:
  - by: base_image_bat
    text: |
      Rebuilt our image with torch 2.9.1+cu130, and now `CUDA error: CUDA driver version is insufficient for CUDA runtime version`. I thought the point of containers was that the host doesn't matter.

      ```
      | NVIDIA-SMI 535.183.01             Driver Version: 535.183.01   CUDA Version: 12.2     |
      |   0  NVIDIA A10G                    On  | 00000000:00:1E.0 Off |                    0 |
      ```
  - by: warp_wren
    after: 1h
    likes: 5
    solution: true
    text: "The driver is the one piece that comes from the host. CUDA 13 needs 580 or later, so upgrade the NVIDIA driver there."

- title: RTX 3080 sm_86 is not compatible with the current PyTorch installation
  at: 2020-10-29 18:18
  category: installation
  tags: [windows]
  views: 58300
  closed_after: 60d
  plot: [unsupported_arch, accepted, change_pytorch_build]
  posts:
  - by: ampere_alpaca
    likes: 11
    text: |
      Queued five hours for this card.

      ```
      GeForce RTX 3080 with CUDA capability sm_86 is not compatible with the current PyTorch installation.
      The current PyTorch install supports CUDA capabilities sm_37 sm_50 sm_60 sm_61 sm_70 sm_75 compute_37.
      ```
      PyTorch 1.6.0, Windows 10, driver 456.71.
  - by: drowsy_axon
    after: 20m
    text: "Same with a 3090."
  - by: ampere_alpaca
    after: 1h
    text: "Installed the CUDA 11.1 toolkit from NVIDIA, no difference."
  - by: warp_wren
    after: 2h
    likes: 48
    solution: true
    text: |
      The binaries carry their own CUDA runtime and ignore the toolkit on your machine. You need PyTorch 1.7 built with CUDA 11:

      ```bash
      pip uninstall torch
      pip install torch==1.7.0+cu110 -f https://download.pytorch.org/whl/torch_stable.html
      ```
  - by: ampere_alpaca
    after: 50m
    likes: 3
    text: "Working! Twice as fast as my old 1080."
  - by: drowsy_axon
    after: 3h
    text: "I ran that and still get the warning"
  - by: warp_wren
    after: 25m
    text: "@drowsy_axon what does `torch.__file__` say?"
  - by: drowsy_axon
    after: 15m
    text: "...a conda copy I forgot about. Removed it, fine now."
  - by: clumsy_caiman
    after: 2d
    text: "does this work for 3070"
  - by: warp_wren
    after: 1h
    text: "Yes, it's the same architecture."
  - by: frugal_finch
    after: 4d
    text: "My advisor's code needs 1.2. Any way to keep that?"
  - by: kernel_kestrel
    after: 5h
    likes: 2
    text: "Not realistically. Porting the code will be less work than building 1.2 against CUDA 11."
  - by: frugal_finch
    after: 1d
    text: "I was afraid of that."
  - by: wheelie_wombat
    after: 3d
    text: "pip says no matching distribution found"
  - by: pebble_relu
    after: 2h
    likes: 4
    text: "Python 3.9? There are no wheels for it yet, use 3.8."
  - by: wheelie_wombat
    after: 30m
    text: "that was it"
  - by: gusty_kernel
    after: 6d
    text: |
      [quote="ampere_alpaca, post:1"]
      GeForce RTX 3080 with CUDA capability sm_86 is not compatible with the current PyTorch installation.
      [/quote]

      For people arriving from a search: on Linux this shows up as "no kernel image is available", and the same install cures it.
  - by: clumsy_caiman
    after: 2d
    text: "now i get CUDA out of memory"
  - by: warp_wren
    after: 35m
    likes: 6
    text: "That's progress, the card is in use. Please start a new topic for that one."
  - by: benchmark_boar
    after: 9d
    text: "Is anyone else seeing fp32 convolutions no faster than on a 2080 Ti?"
  - by: kernel_kestrel
    after: 7h
    text: "The cuDNN in those wheels isn't tuned for these cards yet. It should improve over the next releases."
  - by: late_lemming
    after: 15d
    text: "1.7.1 is out and works on my 3060 Ti, with Python 3.9 as well."
  - by: ampere_alpaca
    after: 1d
    likes: 5
    text: "Muting my own thread, good luck everyone :wave:"

- title: no kernel image is available, GT 730
  at: 2021-09-11 12:57
  category: installation
  views: 4300
  plot: [unsupported_arch, author_confirmed, change_hardware]
  posts:
  - by: attic_pc
    text: "is_available() says True but any operation says `RuntimeError: CUDA error: no kernel image is available for execution on the device`. The box of my GeForce GT 730 says CUDA on it. torch 1.9.0"
  - by: warp_wren
    after: 6h
    likes: 2
    text: "It's compute capability 3.5, which the binaries no longer include. Honestly I'd use a newer GPU; even a used GTX 1060 would be many times faster."
  - by: attic_pc
    after: 16d
    likes: 1
    text: "Got my cousin's 1060 and everything works."

- title: RTX 5090 sm_120 not supported?
  at: 2025-02-06 22:46
  category: installation
  views: 41200
  plot: [unsupported_arch, others_confirmed, change_pytorch_build]
  posts:
  - by: blackwell_bee
    likes: 9
    text: |
      ```
      NVIDIA GeForce RTX 5090 with CUDA capability sm_120 is not compatible with the current PyTorch installation.
      RuntimeError: CUDA error: no kernel image is available for execution on the device
      ```
      torch 2.6.0+cu126, Ubuntu 24.04, driver 570.86
  - by: warp_wren
    after: 31m
    likes: 26
    text: "You need a build with CUDA 12.8, which for now means the nightly: `pip install --pre torch --index-url https://download.pytorch.org/whl/nightly/cu128`."
  - by: frame_ferret
    after: 4d
    likes: 3
    text: "can confirm nightly works on my 5080"

- title: GTX 1080 stopped working after pip upgrade
  at: 2026-03-22 09:31
  category: installation
  views: 2470
  plot: [unsupported_arch, suggested]
  posts:
  - by: pascal_pangolin
    text: "Nine years of loyal service and now `torch.AcceleratorError: CUDA error: no kernel image is available for execution on the device`. I have 2.10.0+cu128. Is this the end?"
  - by: kernel_kestrel
    after: 3h
    likes: 4
    text: "Not yet. The cu128 wheels dropped Pascal, but the cu126 ones still have it. Reinstall torch from the cu126 index."

- title: Torch not compiled with CUDA enabled
  at: 2020-06-21 14:36
  category: installation
  tags: [windows, conda]
  views: 36100
  plot: [cuda_unavailable, accepted, change_pytorch_build]
  posts:
  - by: conda_condor
    text: |
      AssertionError: Torch not compiled with CUDA enabled

      I have CUDA 10.2 installed, nvcc works, GTX 1660 Ti. conda list says

      ```
      cpuonly      1.0      0              pytorch
      pytorch      1.5.1    py3.7_cpu_0    [cpuonly]  pytorch
      ```
  - by: stride_stoat
    after: 55m
    likes: 20
    solution: true
    text: "That `cpuonly` package pins you to the CPU build. Remove it and reinstall PyTorch with `cudatoolkit=10.2`."

- title: Found no NVIDIA driver inside docker
  at: 2021-11-03 16:20
  category: deployment
  tags: [docker]
  views: 6700
  plot: [cuda_unavailable, author_confirmed, change_configuration]
  posts:
  - by: whale_wrangler
    text: "Host sees the T4. In the official 1.10.0 image I get `RuntimeError: Found no NVIDIA driver on your system`. Am I supposed to install the driver in the Dockerfile?"
  - by: ring_reducer
    after: 18m
    likes: 5
    text: "No, pass the GPU through: `docker run --gpus all ...`"
  - by: whale_wrangler
    after: 7m
    text: "Well that's embarrassing. Works."

- title: Loading my model on a laptop without GPU
  at: 2019-12-15 19:02
  category: deployment
  views: 9900
  plot: [cuda_unavailable, accepted, fix_device_placement]
  posts:
  - by: commuter_coypu
    text: |
      Trained on colab, want to show it in class.

      ```
      RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.
      ```
      Must I train again on cpu??
  - by: pebble_relu
    after: 10m
    likes: 8
    solution: true
    text: "No, just `torch.load('model.pt', map_location='cpu')`."

- title: torch.cuda.is_available() False, tried everything
  at: 2023-03-09 01:44
  category: installation
  views: 3350
  plot: [cuda_unavailable, unresolved]
  posts:
  - by: weary_walrus
    text: "Three days. I have installed CUDA 11.6, 11.7, 11.8 and 12.1, cudnn, visual studio, and anaconda two times. Still False. RTX 3050 laptop, windows 11. I am going to become a farmer"
  - by: warp_wren
    after: 2h
    likes: 1
    text: "Before you buy land, what does `python -m torch.utils.collect_env` print?"

- title: GPU disappears after laptop wakes from sleep
  at: 2024-07-24 07:29
  views: 2140
  plot: [cuda_unavailable, self_solved, restart_or_free_gpu]
  posts:
  - by: lid_closer
    text: "Every morning `torch.cuda.is_available()` returns False although nvidia-smi lists my RTX 4060. Ubuntu 22.04, driver 550.90, PyTorch 2.3.1."
  - by: lid_closer
    after: 5d
    likes: 7
    text: "What fixes it for me: stop the Jupyter kernel left over from the evening, then `sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm`. A reboot does it too."

- title: uv installs the CPU version on Windows
  at: 2026-06-30 17:53
  category: installation
  tags: [windows]
  views: 1120
  plot: [cuda_unavailable, author_confirmed, change_pytorch_build]
  posts:
  - by: lockfile_lemur
    text: "Same pyproject as my Linux colleague. He gets a GPU, I get `2.11.0+cpu` and `AssertionError: Torch not compiled with CUDA enabled`. RTX 5060 Ti, Python 3.13."
  - by: tidy_quokka
    after: 2h
    likes: 3
    text: "The Windows wheels on PyPI are CPU only. Add the cu128 index under `[tool.uv.sources]` and reinstall torch from there."
  - by: lockfile_lemur
    after: 26m
    text: "True at last, cheers."

- title: "nvcc fatal: Unsupported gpu architecture 'compute_86'"
  at: 2021-02-02 11:11
  category: C++
  tags: [extensions]
  views: 15200
  plot: [build_failure, accepted, change_dependency]
  posts:
  - by: deform_duck
    text: |
      Building deformable convolutions for a 3090. PyTorch itself (1.7.1+cu110) runs on it fine.

      ```
      nvcc fatal   : Unsupported gpu architecture 'compute_86'
      ninja: build stopped: subcommand failed.
      RuntimeError: Error compiling objects for extension
      ```
  - by: kernel_kestrel
    after: 2h
    likes: 11
    solution: true
    text: "Extensions are compiled with your local nvcc, and `compute_86` arrived in 11.1. Upgrade the CUDA toolkit."

- title: CUDA_HOME environment variable is not set (flash-attn)
  at: 2023-10-10 20:07
  category: installation
  tags: [extensions, conda]
  views: 9480
  plot: [build_failure, suggested]
  posts:
  - by: flash_flounder
    text: "`pip install flash-attn` ends with `OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.` I don't have a /usr/local/cuda, yet torch 2.1.0 uses the GPU happily, so where is my install root?"
  - by: warp_wren
    after: 1h
    likes: 6
    text: "You don't have one. The wheel ships runtime libraries but no compiler. Install the CUDA 12.1 toolkit, and the variable will be found from `nvcc`."

- title: unsupported GNU version when building an extension on Fedora
  at: 2025-01-17 15:39
  category: C++
  tags: [extensions]
  views: 780
  plot: [build_failure, self_solved, change_dependency]
  posts:
  - by: splat_stork
    text: |
      ```
      /usr/local/cuda-12.4/include/crt/host_config.h:143:2: error: #error -- unsupported GNU version! gcc versions later than 13 are not supported!
      ```
      while compiling a gaussian splatting rasterizer. With `-allow-unsupported-compiler` I get 400 template errors instead.
  - by: splat_stork
    after: 4h
    likes: 2
    text: "Got it to build by installing gcc 12 from conda-forge into the env."

- title: "ImportError: libcudart.so.9.0: cannot open shared object file"
  at: 2019-06-12 06:24
  category: installation
  views: 8850
  plot: [library_load, author_confirmed, change_dependency]
  posts:
  - by: import_ibis
    text: |
      `import torch` is ok, `import torchvision` is not:

      ```
          from torchvision import _C
      ImportError: libcudart.so.9.0: cannot open shared object file: No such file or directory
      ```
      torch 1.1.0 for CUDA 10.0, torchvision 0.3.0 from pip.
  - by: stride_stoat
    after: 3h
    likes: 4
    text: "That torchvision wheel was built for CUDA 9. Replace it with the cu100 torchvision wheel."
  - by: import_ibis
    after: 2h
    text: "Solved, many thanks."

- title: undefined symbol __nvJitLinkAddData_12_1 on import torch
  at: 2024-01-08 09:47
  category: installation
  views: 24600
  plot: [library_load, accepted, change_configuration]
  posts:
  - by: module_load_mole
    likes: 5
    text: |
      ```
      ImportError: /home/mm/.venv/lib/python3.10/site-packages/torch/lib/../../nvidia/cusparse/lib/libcusparse.so.12: undefined symbol: __nvJitLinkAddData_12_1, version libnvJitLink.so.12
      ```
      Fresh venv, torch 2.1.2. The cluster loads cuda/12.0 at login.
  - by: kernel_kestrel
    after: 1h
    likes: 19
    solution: true
    text: "The module's older libnvJitLink is shadowing the one pip installed. Take it off `LD_LIBRARY_PATH` with `module unload cuda`."

- title: WinError 126 error loading cudnn_cnn_infer64_8.dll in packaged exe
  at: 2022-07-05 13:01
  category: deployment
  tags: [windows]
  views: 1030
  plot: [library_load, unanswered]
  posts:
  - by: installer_imp
    text: |
      App is frozen with PyInstaller. On my PC fine, on customer PC:

      OSError: [WinError 126] The specified module could not be found. Error loading "C:\Program Files\Sorter\torch\lib\cudnn_cnn_infer64_8.dll" or one of its dependencies.

      The file is there, I saw it with my eyes. torch 1.11.0+cu113

- title: PC reboots when training starts on two 3090s
  at: 2021-06-26 21:34
  views: 7940
  plot: [hardware_fault, author_confirmed, change_hardware]
  posts:
  - by: breaker_box
    text: "No error, no log, the machine just clicks off and restarts a few seconds into the first epoch. Either GPU alone is fine. Temperatures are under 70. 1000 W supply. Can PyTorch even do that?"
  - by: kernel_kestrel
    after: 44m
    likes: 9
    text: "Those cards spike far above their rating, and the supply's protection trips. Limit the power with `nvidia-smi -pl 250`; the lasting cure is a bigger PSU."
  - by: breaker_box
    after: 11d
    likes: 3
    text: "Reporting back: stable at 250 W, and with a 1600 W unit also stable at full power."

- title: uncorrectable ECC error encountered, always the same node
  at: 2025-08-12 03:18
  category: distributed
  tags: [slurm]
  views: 590
  plot: [hardware_fault, suggested]
  posts:
  - by: night_shift_owl
    text: "Third time this week, rank 13 of 64: `RuntimeError: CUDA error: uncorrectable ECC error encountered`. dmesg on that node has Xid 48. H100 SXM. Our provider says it is our code."
  - by: ring_reducer
    after: 5h
    likes: 6
    text: "No code can cause a double bit error. Exclude the node, send them the Xid lines and ask them to replace the GPU."
