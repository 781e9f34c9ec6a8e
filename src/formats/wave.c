/* Parses, resamples and writes WAV audio. */
#include "formats/wave.h"

#include "base/bytes.h"
#include "base/phasor.h"

#include <string.h>

enum { PCM = 1, FLOAT = 3, EXTENSIBLE = 0xFFFE };
enum { RIFF_BYTES = 12, CHUNK_BYTES = 8, FORMAT_BYTES = 16, SUBFORMAT_AT = 24 };

typedef struct {
    const uint8_t *bytes; /* NULL if the chunk is missing */
    size_t size;
} chunk;

/* Finds a RIFF chunk by name. If the chunk's stated length exceeds the rest of the file, it is
 * shortened to fit. A program that writes to a pipe cannot know the length in advance, so it states
 * a very large length. */
static chunk find_chunk(const uint8_t *bytes, size_t size, const char *name) {
    for (size_t at = RIFF_BYTES; at + CHUNK_BYTES <= size;) {
        uint64_t stated = tl_little_endian(bytes + at + 4, 4);
        size_t left = size - at - CHUNK_BYTES;
        size_t length = stated < left ? (size_t)stated : left;
        if (memcmp(bytes + at, name, 4) == 0)
            return (chunk){bytes + at + CHUNK_BYTES, length};
        at += CHUNK_BYTES + length + length % 2;
    }
    return (chunk){NULL, 0};
}

bool tl_read_wave(const uint8_t *bytes, size_t size, tl_wave *wave, tl_error *error) {
    *wave = (tl_wave){0};
    if (size < RIFF_BYTES || memcmp(bytes, "RIFF", 4) != 0 || memcmp(bytes + 8, "WAVE", 4) != 0)
        return tl_fail(error, "it is not a WAV file.");
    chunk format = find_chunk(bytes, size, "fmt ");
    chunk data = find_chunk(bytes, size, "data");
    if (format.size < FORMAT_BYTES || !data.bytes)
        return tl_fail(error, "it has no whole \"%s\" chunk.",
                       format.size < FORMAT_BYTES ? "fmt" : "data");
    int coding = (int)tl_little_endian(format.bytes, 2);
    if (coding == EXTENSIBLE && format.size >= SUBFORMAT_AT + 2)
        coding = (int)tl_little_endian(format.bytes + SUBFORMAT_AT, 2);
    int channels = (int)tl_little_endian(format.bytes + 2, 2);
    double rate = (double)tl_little_endian(format.bytes + 4, 4);
    int bits = (int)tl_little_endian(format.bytes + 14, 2);
    if (coding == PCM ? bits < 8 || bits > 32 : coding != FLOAT || (bits != 32 && bits != 64))
        return tl_fail(error, "its coding is number %d with %d bits, and not plain PCM or floats.",
                       coding, bits);
    if (channels < 1 || channels > 2)
        return tl_fail(error, "it has %d channels, and not 1 or 2.", channels);
    if (rate < 1)
        return tl_fail(error, "its sample rate is 0.");
    int sample_bytes = (bits + 7) / 8;
    *wave = (tl_wave){.samples = data.bytes,
                      .count = (int64_t)(data.size / (size_t)(channels * sample_bytes)),
                      .channels = channels,
                      .sample_bytes = sample_bytes,
                      .is_float = coding == FLOAT,
                      .rate = rate};
    return true;
}

static double sample_of(const tl_wave *wave, int64_t index, int channel) {
    int size = wave->sample_bytes;
    const uint8_t *at = wave->samples + (index * wave->channels + channel % wave->channels) * size;
    /* For a 64-bit sample, these are only the lower 32 bits. */
    uint32_t bits = tl_little_endian(at, size == 8 ? 4 : size);
    if (!wave->is_float) {
        uint64_t half = (uint64_t)1 << (8 * size - 1);
        /* 8-bit samples are unsigned, and all others are signed. */
        return (double)(size == 1 ? bits : bits ^ half) / (double)half - 1;
    }
    double value = size == 4
                       ? tl_float_from_bits(bits)
                       : tl_double_from_bits((uint64_t)tl_little_endian(at + 4, 4) << 32 | bits);
    return isfinite(value) ? tl_clamp(value, -4, 4) : 0;
}

enum { LOBES = 8, WIDEST_FILTER = 16 };

static double lanczos(double x) {
    double angle = TL_PI * x;
    if (fabs(x) < 1e-6)
        return 1;
    return LOBES * phasor_of(angle).sin * phasor_of(angle / LOBES).sin / (angle * angle);
}

void tl_mix_wave(const tl_wave *wave, double start, double step_s, int count, float *pairs) {
    /* When downsampling, a wider Lanczos filter removes the frequencies that would alias. */
    double width = tl_clamp(step_s * wave->rate, 1, WIDEST_FILTER);
    for (int i = 0; i < count; i++, pairs += 2) {
        double place = (start + i * step_s) * wave->rate;
        double first = fmax(ceil(place - LOBES * width), 0);
        double last = fmin(place + LOBES * width, (double)(wave->count - 1));
        if (first > last)
            continue;
        double sums[2] = {0, 0};
        for (int64_t index = (int64_t)first; index <= (int64_t)last; index++) {
            double weight = lanczos(((double)index - place) / width) / width;
            sums[0] += weight * sample_of(wave, index, 0);
            sums[1] += weight * sample_of(wave, index, 1);
        }
        pairs[0] += (float)sums[0];
        pairs[1] += (float)sums[1];
    }
}

static void put(uint8_t *bytes, uint32_t number, int count) {
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

void tl_write_wave_header(uint32_t rate, uint32_t count, uint8_t header[TL_WAVE_HEADER_BYTES]) {
    static const uint8_t names[TL_WAVE_HEADER_BYTES] = "RIFF....WAVEfmt ....................data";
    uint32_t data_bytes = count * TL_WAVE_PAIR_BYTES;
    memcpy(header, names, sizeof names);
    put(header + 4, TL_WAVE_HEADER_BYTES - CHUNK_BYTES + data_bytes, 4);
    put(header + 16, FORMAT_BYTES, 4);
    put(header + 20, PCM, 2);
    put(header + 22, 2, 2); /* channels */
    put(header + 24, rate, 4);
    put(header + 28, rate * TL_WAVE_PAIR_BYTES, 4);
    put(header + 32, TL_WAVE_PAIR_BYTES, 2);
    put(header + 34, 16, 2); /* bits per sample */
    put(header + 40, data_bytes, 4);
}

void tl_write_wave_pairs(const float *pairs, int count, uint8_t *bytes) {
    for (int i = 0; i < 2 * count; i++, bytes += 2)
        put(bytes, (uint32_t)(int32_t)tl_clamp(round(pairs[i] * 32768.0), -32768, 32767), 2);
}
