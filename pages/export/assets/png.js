// Turn the tree's SVG into a PNG here, because the browser has Chinese fonts and a server may not.

const SHARPEST = 3;
const MOST_PIXELS = 16e6; // A phone refuses a larger canvas.

export default async function ({ data }) {
  if (!data.svg || window.id3Png === data.request) return;
  window.id3Png = data.request;
  const image = new Image();
  image.src = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(data.svg);
  await image.decode();
  const zoom = Math.min(SHARPEST, data.longest / Math.max(image.width, image.height), Math.sqrt(MOST_PIXELS / image.width / image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * zoom, height: image.height * zoom });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: data.name }).click());
}
