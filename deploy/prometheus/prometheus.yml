global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files:
  - rules.yml

scrape_configs:
  # Compose's DNS gives one address for each replica. Scraping the name itself would mix their counters.
  - job_name: moodwire
    # Without the token, /metrics leaves out the figures by topic.
    authorization:
      credentials_file: /tmp/moodwire-token
    dns_sd_configs:
      - names: [processor]
        type: A
        port: 8080
        refresh_interval: 10s
  # The dashboard is no processor: its other metrics would have the rules miss a publisher, or an outage.
  - job_name: moodwire-dashboard
    static_configs:
      - targets: ["dashboard:8080"]
    metric_relabel_configs:
      - { action: keep, source_labels: [__name__], regex: moodwire_archive_.* }
