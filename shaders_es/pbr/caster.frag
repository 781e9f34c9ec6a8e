// Shadow mapping for opaque surfaces, which writes depth and no colour.
void main() {
}
