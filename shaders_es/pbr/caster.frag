// A shadow map needs depth alone.
void main() {
}
