/** Has the browser decode a picture, and gives its size and the colours at points given as fractions of that size. */
export function coloursAt(page, base64, points) {
  const script = `const picture = await createImageBitmap(await (await fetch('data:image/png;base64,${base64}')).blob());
    const { width, height } = picture, dot = new OffscreenCanvas(1, 1).getContext('2d');
    ({ width, height, colours: ${JSON.stringify(points)}.map(([x, y]) => {
      dot.drawImage(picture, Math.floor(x * width), Math.floor(y * height), 1, 1, 0, 0, 1, 1);
      return dot.getImageData(0, 0, 1, 1).data.slice(0, 3).join() }) })`;
  return page.value("evaluateJS(getValue('script'))", { values: { script } });
}
