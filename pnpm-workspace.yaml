packages:
  - packages/*
allowBuilds:
  webgpu: true
