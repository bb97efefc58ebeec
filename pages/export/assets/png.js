// Turn the tree's SVG into a PNG here, because the browser has Chinese fonts and a server may not.

const SHARPEST = 3;
const MOST_PIXELS = 16e6; // A phone refuses a larger canvas.

export default async function ({ data }) {
  if (!data.svg || window.id3Png === data.request) return;
  window.id3Png = data.request;
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(data.svg)}`;
  await image.decode();
  const { width, height } = image;
  const zoom = Math.min(SHARPEST, data.longest / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));
  const canvas = document.createElement("canvas");
  canvas.width = width * zoom;
  canvas.height = height * zoom;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const link = document.createElement("a");
  link.download = data.name;
  canvas.toBlob((blob) => {
    link.href = URL.createObjectURL(blob);
    link.click();
  });
}
