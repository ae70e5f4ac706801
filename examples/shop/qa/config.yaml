# `npm run shop` starts the shop at this address, and prints the password to put in SHOP_PASSWORD.
targets:
  shop:
    url: http://127.0.0.1:4100

logins:
  customer:
    test: logins/customer.md
  staff:
    test: logins/staff.md

viewport: { width: 1280, height: 800 }
locale: en-US
timezone: UTC
