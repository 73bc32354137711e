package io.sealgate.benchmarks.reuse;

import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.Trace;

/**
 * The I/O of a program whose square arrays stay on disk, in tiles of one block. They stand in for
 * the paper's programs, and compute nothing. Each array is a file, and each call below a stream.
 */
enum Kernel {
  /** C += A × B, a row of C at a time. */
  MATRIX_MULTIPLY("matrix multiply", 24) {
    @Override
    void run(Tiles io, int n) {
      for (int i = 0; i < n; i++) {
        for (int k = 0; k < n; k++) {
          io.read(1, A, i, k);
          for (int j = 0; j < n; j++) {
            io.read(2, B, k, j);
            io.read(3, C, i, j);
            io.write(4, C, i, j);
          }
        }
      }
    }
  },

  /** In place, right-looking, with no pivoting. */
  LU("LU", 34) {
    @Override
    void run(Tiles io, int n) {
      for (int k = 0; k < n; k++) {
        io.read(1, A, k, k);
        io.write(2, A, k, k);
        for (int j = k + 1; j < n; j++) {
          io.read(3, A, k, j);
          io.write(4, A, k, j);
        }
        for (int i = k + 1; i < n; i++) {
          io.read(5, A, i, k);
          io.write(6, A, i, k);
          for (int j = k + 1; j < n; j++) {
            io.read(7, A, k, j);
            io.read(8, A, i, j);
            io.write(9, A, i, j);
          }
        }
      }
    }
  },

  /** Jacobi sweeps over five points, to and fro between A and B, with coefficients from C. */
  STENCIL("stencil", 32) {
    private static final int SWEEPS = 6;

    @Override
    void run(Tiles io, int n) {
      for (int sweep = 0; sweep < SWEEPS; sweep++) {
        int from = sweep % 2 == 0 ? A : B;
        int to = sweep % 2 == 0 ? B : A;
        for (int i = 0; i < n; i++) {
          for (int j = 0; j < n; j++) {
            io.read(1, from, i - 1, j);
            io.read(2, from, i, j - 1);
            io.read(3, from, i, j);
            io.read(4, from, i, j + 1);
            io.read(5, from, i + 1, j);
            io.read(6, C, i, j);
            io.write(7, to, i, j);
          }
        }
      }
    }
  };

  static final int TILE_BYTES = 4096;

  private static final int A = 0;
  private static final int B = 1;
  private static final int C = 2;
  private static final int QUICK_SIDE_TILES = 6;

  private final String label;
  private final int sideTiles;

  Kernel(String label, int sideTiles) {
    this.label = label;
    this.sideTiles = sideTiles;
  }

  String label() {
    return label;
  }

  Trace trace(boolean quick) {
    Tiles io = new Tiles(quick ? QUICK_SIDE_TILES : sideTiles, new Trace.Builder());
    run(io, io.side());
    return io.trace().build();
  }

  abstract void run(Tiles io, int n);

  /** Notes each call, unless its tile lies beyond the array's edge. */
  record Tiles(int side, Trace.Builder trace) {
    void read(int call, int array, int row, int column) {
      add(Operation.READ, call, array, row, column);
    }

    void write(int call, int array, int row, int column) {
      add(Operation.WRITE, call, array, row, column);
    }

    private void add(Operation operation, int call, int array, int row, int column) {
      if (Math.min(row, column) >= 0 && Math.max(row, column) < side) {
        long offsetBytes = ((long) row * side + column) * TILE_BYTES;
        trace.add(new Request(operation, array, offsetBytes, TILE_BYTES, call));
      }
    }
  }
}
