// scripts/build-js writes the module that this describes.
declare const gzippedInBase64: string;
export default gzippedInBase64;
