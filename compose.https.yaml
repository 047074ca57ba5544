# Flashdown under a public name, with Caddy for HTTPS. Its settings go in .env, beside this file.
# See docs/hosting/internet.md.

# The name and the volume are those of compose.yaml, so the tables stay if you change from one to the other.
name: flashdown

services:
  game:
    # It publishes no port, since it believes what it is told about a caller's address.
    build: .
    env_file: .env
    environment:
      FLASHDOWN_PUBLIC_URL: &address ${FLASHDOWN_PUBLIC_URL:?put your domain in the file .env, as in FLASHDOWN_PUBLIC_URL=https://cards.example.org}
      FLASHDOWN_PORT: 8000
      FLASHDOWN_TRUST_PROXY: 1
      FLASHDOWN_INVITE_ONLY: ${FLASHDOWN_INVITE_ONLY:-1}
    volumes:
      - tables:/data
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    logging:
      driver: local # It deletes old logs, which the default does not.

  caddy:
    image: caddy:2
    command: sh /etc/caddy/start.sh
    environment:
      FLASHDOWN_PUBLIC_URL: *address
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./deploy/caddy:/etc/caddy:ro
      - certificates:/data
    restart: unless-stopped
    logging:
      driver: local

volumes:
  tables:
  certificates:
