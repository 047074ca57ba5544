# Flashdown on a home network. Its settings go in .env, beside this file. See docs/hosting/home.md.

# With a fixed name, the volume is found again from a folder that was renamed or downloaded anew.
name: flashdown

services:
  game:
    build: .
    env_file: .env
    environment:
      FLASHDOWN_PUBLIC_URL: ${FLASHDOWN_PUBLIC_URL:?put this computer's address in the file .env, as in FLASHDOWN_PUBLIC_URL=192.168.1.20:8000}
      FLASHDOWN_PORT: ${FLASHDOWN_PORT:-8000}
    ports:
      # Not on IPv6, where a computer at home often has a public address.
      - 0.0.0.0:${FLASHDOWN_PORT:-8000}:${FLASHDOWN_PORT:-8000}
    volumes:
      - tables:/data
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    logging:
      driver: local # It deletes old logs, which the default does not.

volumes:
  tables:
