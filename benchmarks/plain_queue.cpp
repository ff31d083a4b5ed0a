// The textbook breadth-first search, as the yardstick for the worst inputs.
#include <algorithm>
#include <cstdint>
#include <memory>

// Fills `steps`. With a goal, stops there, writes the path's cells and returns its steps, or -1.
extern "C" int search(const std::uint8_t* walls, int rows, int cols, int start, int goal, std::int32_t* steps,
                      std::int32_t* path) {
    std::fill_n(steps, rows * cols, -1);
    const std::unique_ptr<int[]> queue(new int[rows * cols]);
    const auto each_neighbour = [=](int cell, auto visit) {
        const int row = cell / cols, col = cell % cols;
        return (row > 0 && visit(cell - cols)) || (col > 0 && visit(cell - 1)) ||
               (row + 1 < rows && visit(cell + cols)) || (col + 1 < cols && visit(cell + 1));
    };
    int head = 0, tail = 0;
    steps[queue[tail++] = start] = 0;
    while (head < tail && queue[head] != goal) {
        const int cell = queue[head++];
        each_neighbour(cell, [&](int next) {
            if (!walls[next] && steps[next] < 0) steps[queue[tail++] = next] = steps[cell] + 1;
            return false;
        });
    }
    if (head == tail) return -1;
    for (int cell = goal, step = steps[goal]; step >= 0; --step) {
        path[2 * step] = cell / cols;
        path[2 * step + 1] = cell % cols;
        each_neighbour(cell, [&](int next) { return steps[next] == step - 1 && (cell = next, true); });
    }
    return steps[goal];
}
