#include "libmodal/sampling/ranking.h"

void rank_least(ranked *items, size_t count, size_t wanted) {
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, place = (ptrdiff_t)wanted;
    while (low < high && place >= low && place <= high) {
        float pivot = items[low + (high - low) / 2].key;
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (items[left].key < pivot)
                left++;
            while (items[right].key > pivot)
                right--;
            if (left <= right) {
                ranked moved = items[left];
                items[left++] = items[right];
                items[right--] = moved;
            }
        }
        if (place <= right)
            high = right;
        else
            low = left;
    }
}
