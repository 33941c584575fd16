import { csv } from './files';

// Boxes as COCO has them, written in the other layouts.

export function boxesCsv(boxes) {
  const hasScores = boxes.some(({ score }) => score !== undefined);
  return csv(
    `image,class,xmin,ymin,xmax,ymax${hasScores ? ',score' : ''}`,
    boxes.map(({ image_id, category_id, bbox: [x, y, w, h], score }) => [
      image_id,
      `c${category_id}`,
      x,
      y,
      x + w,
      y + h,
      ...(hasScores ? [score] : []),
    ]),
  );
}

/** The files of a folder by their paths. Classes are numbered from 0. */
export function yoloFiles(folder, boxes, nameOf, [width, height]) {
  const files = {};
  for (const {
    image_id,
    category_id,
    bbox: [x, y, w, h],
    score = '',
  } of boxes) {
    const path = `${folder}/${nameOf(image_id)}.txt`;
    files[path] =
      `${files[path] ?? ''}${category_id - 1} ${(x + w / 2) / width} ${(y + h / 2) / height} ${w / width} ${h / height} ${score}\n`;
  }
  return files;
}
