/** The manual takes a device for granted. */
declare const device: GPUDevice;
