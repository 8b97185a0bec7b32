# Put DISCORD_TOKEN in .env, then: docker compose up -d --build
services:
  crazy8:
    build: .
    env_file: .env
    environment:
      # It wins over .env, so that the file is always on the volume.
      CRAZY8_DATABASE: /data/crazy8.db
    volumes:
      - data:/data
    # Unlike on-failure, this survives a reboot. The bot itself rations its gateway logins.
    restart: unless-stopped
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
    # The same one as in `docker run -v crazy8:/data`.
    name: crazy8
