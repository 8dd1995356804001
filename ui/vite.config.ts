import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  clearScreen: false,
  server: { port: 1420, strictPort: true },
  build: {
    target: ["safari16", "chrome110"],
    // The content security policy refuses data: addresses, so every font stays a file.
    assetsInlineLimit: 0,
  },
});
