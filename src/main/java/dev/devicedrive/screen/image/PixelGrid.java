package dev.devicedrive.screen.image;

import dev.devicedrive.screen.Rect;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A screenshot reduced to small square cells, to tell where it has changed and where it is blank.
 */
final class PixelGrid {
  /** The side of a cell in pixels. */
  static final int CELL = 8;

  private final int width;
  private final int columns;
  private final int rows;
  private final int[] hashes;

  /** Whether a cell has more than one colour. */
  private final boolean[] varied;

  private final int[] firstColours;

  PixelGrid(BufferedImage image) {
    width = image.getWidth();
    columns = (width + CELL - 1) / CELL;
    rows = (image.getHeight() + CELL - 1) / CELL;
    hashes = new int[columns * rows];
    varied = new boolean[hashes.length];
    firstColours = new int[hashes.length];

    int[] line = new int[width * 3];
    for (int y = 0; y < image.getHeight(); y++) {
      Arrays.fill(line, 0);
      Scaling.add(image, y, 1, line);
      for (int column = 0; column < columns; column++) {
        addRow(y / CELL * columns + column, y % CELL == 0, line, 3 * column * CELL);
      }
    }
  }

  /** Adds one row of a cell's pixels, which start at this index of the line. */
  private void addRow(int cell, boolean isFirst, int[] line, int start) {
    if (isFirst) {
      firstColours[cell] = line[start] | line[start + 1] << 8 | line[start + 2] << 16;
    }
    int first = firstColours[cell];
    int hash = hashes[cell];
    int differing = 0;
    for (int at = start, end = Math.min(line.length, start + 3 * CELL); at < end; at += 3) {
      int colour = line[at] | line[at + 1] << 8 | line[at + 2] << 16;
      differing |= colour ^ first;
      hash = Integer.rotateLeft((hash ^ colour) * 0x9e3779b1, 15);
    }
    hashes[cell] = hash;
    varied[cell] |= differing != 0;
  }

  int width() {
    return width;
  }

  /** Whether an area, in pixels, has one colour and nothing drawn on it. */
  boolean isBlank(Rect area) {
    Rect inside = area.intersection(new Rect(0, 0, width, rows * CELL));
    int colour = firstColours[inside.y() / CELL * columns + inside.x() / CELL];
    for (int row = inside.y() / CELL; row * CELL < inside.bottom(); row++) {
      for (int column = inside.x() / CELL; column * CELL < inside.right(); column++) {
        if (varied[row * columns + column] || firstColours[row * columns + column] != colour) {
          return false;
        }
      }
    }
    return true;
  }

  /** The areas, in pixels, in which a grid of the same size differs: one for each run of rows. */
  List<Rect> differences(PixelGrid other) {
    List<Rect> areas = new ArrayList<>();
    Rect run = Rect.NONE;
    for (int row = 0; row <= rows; row++) {
      Rect inRow = Rect.NONE;
      for (int column = 0; row < rows && column < columns; column++) {
        if (hashes[row * columns + column] != other.hashes[row * columns + column]) {
          inRow = inRow.union(new Rect(column * CELL, row * CELL, CELL, CELL));
        }
      }
      if (inRow.isEmpty() && !run.isEmpty()) {
        areas.add(run);
      }
      run = inRow.isEmpty() ? Rect.NONE : run.union(inRow);
    }
    return areas;
  }
}
